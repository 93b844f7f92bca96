#pragma once

// The other libraries, each given the triangles of a pack.

#include <levelpack/levelpack.hpp>

#include <memory>
#include <span>

namespace bench {

using namespace levelpack;

struct IndexedMesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

class Peer {
public:
    virtual ~Peer() = default;
    /// Fills in each distance, or infinity.
    virtual void cast(std::span<const Ray> rays, std::span<float> distances) = 0;
};

struct Sweep {
    Vec3 center;
    Motion motion;
};
inline constexpr float kRadius = 0.4F, kHalfAxis = 0.6F;

class SweepingPeer : public Peer {
public:
    virtual void sweep(std::span<const Sweep> sweeps, std::span<float> distances) = 0;
};

struct Instanced {
    IndexedMesh mesh;
    std::vector<Transform> transforms;
};

/// In robust mode, built on one thread.
std::unique_ptr<Peer> make_embree(const IndexedMesh& level, std::span<const Instanced> props = {});
std::unique_ptr<SweepingPeer> make_bullet(const IndexedMesh& level);
/// Null when it was not built in.
std::unique_ptr<Peer> make_jolt(const IndexedMesh& level);

} // namespace bench
