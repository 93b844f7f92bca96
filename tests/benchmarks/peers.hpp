#pragma once

// The other libraries, each given the triangles of a pack.

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace bench {

using IndexedTriangle = std::array<std::uint32_t, 3>;

struct IndexedMesh {
    std::vector<levelpack::Vec3> vertices;
    std::vector<IndexedTriangle> triangles;
};

/// A prop in its own space, and each place where it stands.
struct Instanced {
    IndexedMesh mesh;
    std::vector<levelpack::Transform> transforms;
};

// The upright capsule that is swept is the default player, 2 m tall.
inline constexpr float kCapsuleRadius = 0.4F;   // metres
inline constexpr float kCapsuleHalfAxis = 0.6F; // metres, from its centre to that of a cap

struct Sweep {
    levelpack::Vec3 center;
    levelpack::Motion motion;
};

class Peer {
public:
    virtual ~Peer() = default;
    /// Fills in each distance, or infinity for a miss. The directions are of unit length.
    virtual void cast(std::span<const levelpack::Ray> rays, std::span<float> distances) = 0;
};

class SweepingPeer : public Peer {
public:
    /// As `cast`, for the capsule.
    virtual void sweep(std::span<const Sweep> sweeps, std::span<float> distances) = 0;
};

// A character walks straight on for two seconds, at the pace of a run.
inline constexpr int kFramesInAWalk = 120;
inline constexpr float kFrameSeconds = 1.0F / 60;
inline constexpr float kWalkingSpeed = 4; // metres a second

struct Walk {
    levelpack::Vec3 feet;
    levelpack::Vec3 heading; ///< Level, and of unit length.
};

class WalkingPeer {
public:
    virtual ~WalkingPeer() = default;
    /// Fills in where the feet end up.
    virtual void walk(std::span<const Walk> walks, std::span<levelpack::Vec3> ends) = 0;
};

/// Boxes that a physics engine keeps in its broad phase.
class MovingPeer {
public:
    virtual ~MovingPeer() = default;
    /// One place for each box. Afterwards it is ready for queries.
    virtual void move_all(std::span<const levelpack::Transform> places) = 0;
};

std::unique_ptr<MovingPeer> make_bullet_boxes(std::span<const levelpack::Transform> places,
                                              levelpack::Vec3 half_extents);

/// In robust mode, built on one thread.
std::unique_ptr<Peer> make_embree(const IndexedMesh& level, std::span<const Instanced> props = {});
std::unique_ptr<SweepingPeer> make_bullet(const IndexedMesh& level);
std::unique_ptr<Peer> make_jolt(const IndexedMesh& level);
/// Its `CharacterVirtual`, which here too climbs stairs and keeps to the floor. Z is up.
std::unique_ptr<WalkingPeer> make_jolt_character(const IndexedMesh& level,
                                                 const levelpack::PlayerBody& body);

} // namespace bench
