#pragma once

// The ways between the floors of a navigation mesh that a mesh cannot hold: ladders, lifts, drops,
// jumps, swims, crawls, teleporters and tight squeezes. The playtest's search finds them, and each
// has been replayed. Points are in the pack's coordinates.

#include "validator/base/route.hpp"
#include "validator/level/assembly.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace levelcook {

/// A point of the mesh.
struct Landing {
    levelpack::Vec3 point;
    std::uint32_t polygon = 0;
    std::uint32_t island = 0; ///< The same wherever one can walk to without passing a door.
};

/// What is asked of the mesh.
class Floors {
public:
    enum class Doors : std::uint8_t { shut, open };

    virtual ~Floors() = default;

    /// Within `reach` along the ground.
    [[nodiscard]] virtual std::optional<Landing> landing_near(levelpack::Vec3 feet,
                                                              float reach) const = 0;
    /// Whether the mesh has a way between them that is no longer than that.
    [[nodiscard]] virtual bool has_walk(const Landing& from, const Landing& to, float metres,
                                        Doors doors) = 0;
};

/// It goes one way.
struct Passage {
    Landing from;
    Landing to;
    std::vector<Leg> legs;
    std::vector<std::int32_t> doors; ///< The nodes of the doors and teleporters that must be open.
    /// It has to wait for a lift, if only to get out of its way. Its walks are then named after
    /// that.
    bool needs_a_lift = false;
};

struct Passages {
    enum class Outcome : std::uint8_t { found, no_start, too_large };

    Outcome outcome = Outcome::found;
    std::vector<Passage> list{};
};

/// Of all that the stage's body can get to from any spawn, with every key.
Passages find_passages(const Assembly& assembly, Stage& stage, Floors& floors, unsigned threads);

} // namespace levelcook
