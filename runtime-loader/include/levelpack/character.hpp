#pragma once

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>

#include <optional>

namespace levelpack {

/// What one move hands to the next, so that the bodies of a `World` carry and push the character.
/// Start with an empty one, and empty it again after a teleport.
struct Footing {
    PackId pack = PackId::none;
    BodyId body = BodyId::none; ///< What it stood on.
    Transform pose{};           ///< Where that then was.
    std::uint64_t revision = 0; ///< Of the world.
};

struct Move {
    Vec3 feet{};
    Vec3 displacement{}; ///< This frame's motion, gravity included.
    PlayerBody body{};
    std::uint32_t mask = kAllMasks; ///< Narrows the body's own.
    Footing footing{};              ///< The last result's.
};

struct MoveResult {
    Vec3 feet;
    std::optional<SweepHit>
        ground; ///< What the body now stands on; empty in the air or on too steep a slope.
    std::optional<SweepHit> wall; ///< The first thing that turned its sideways motion.
    bool hit_ceiling = false;

    // Only in a `World`.
    Footing footing{};
    Vec3 carried{}; ///< How far what it stood on has taken it.
    /// Degrees by which that has turned about the up axis. Among right-handed packs that is
    /// anticlockwise from above, as a heading is; among left-handed ones clockwise, as a yaw is.
    float turned = 0;
    BodyId pushed_by = BodyId::none;
    bool crushed = false; ///< Something that moves has left it no room, by more than 2 cm.
};

/// Moves an upright capsule as far as it can go: it slides along walls, climbs steps and slopes up
/// to the body's limits, and follows the floor down unless the motion is upward. It first frees a
/// body that starts in a wall, and keeps it 5 mm clear of everything. Allocates nothing.
[[nodiscard]] MoveResult move_and_slide(const Collision& collision, const Move& move,
                                        Filter filter = {}) noexcept;

/// The capsule of a body that stands at `feet`.
[[nodiscard]] Capsule capsule_of(const PlayerBody& body, Vec3 feet, Vec3 up) noexcept;

} // namespace levelpack
