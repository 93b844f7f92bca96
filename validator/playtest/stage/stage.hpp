#pragma once

#include "validator/level/assembly.hpp"
#include "validator/playtest/stage/box_index.hpp"
#include "validator/playtest/stage/mechanisms.hpp"
#include "validator/playtest/stage/play_frame.hpp"
#include "validator/playtest/stage/things.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <optional>
#include <span>
#include <vector>

namespace levelcook {

/// Metres from the body's surface at which a door or a pickup can be used.
inline constexpr float kArmsReach = 1;

enum class Posture : std::uint8_t { upright, crouched };

/// The level as it is played: its collision, what moves in it and what can be reached. Positions
/// are in its `frame`. Its const members are safe from many threads.
class Stage {
public:
    /// `play` gives the body and its speed.
    Stage(const Assembly& assembly, const levelpack::Pack& pack, const PlaySettings& play);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    const levelpack::PlayerBody body;
    const float run_speed; ///< Metres a second.
    PlayFrame frame;       ///< Its collision follows the mechanisms.
    Mechanisms mechanisms;
    const std::vector<Thing> things;

    [[nodiscard]] bool can_crouch() const { return body.crouch > 0 && body.crouch < body.height; }
    /// The least that the player can make itself.
    [[nodiscard]] Posture lowest_posture() const {
        return can_crouch() ? Posture::crouched : Posture::upright;
    }
    [[nodiscard]] levelpack::PlayerBody body_when(Posture posture) const;
    [[nodiscard]] levelpack::Capsule capsule_at(levelpack::Vec3 feet, Posture posture) const;
    /// Around the upright body.
    [[nodiscard]] levelpack::Bounds bounds_at(levelpack::Vec3 feet) const;
    /// Around all that can have had a say in a move whose feet stayed in the box.
    [[nodiscard]] levelpack::Bounds surroundings_of(const levelpack::Bounds& feet) const;
    [[nodiscard]] bool fits(levelpack::Vec3 feet, Posture posture = Posture::upright) const;
    /// It fits, and is not inside a block.
    [[nodiscard]] bool has_room_at(levelpack::Vec3 feet, Posture posture = Posture::upright) const {
        return fits(feet, posture) && !is_inside_a_solid(feet + kUp * body.radius);
    }
    /// A body that has fallen below this height can meet nothing more.
    [[nodiscard]] float bottom() const { return bottom_; }
    /// Metres that the steepest floor rises from one cell to the next.
    [[nodiscard]] float rise_in_a_cell() const { return rise_in_a_cell_; }
    [[nodiscard]] bool is_floor(const levelpack::Triangle& triangle) const;
    /// Both sides of a triangle are solid, so a body fits inside a large block.
    [[nodiscard]] bool is_inside_a_solid(levelpack::Vec3 point) const;

    /// Those that a body with its feet in the box may touch.
    [[nodiscard]] std::vector<ThingId> things_near(const levelpack::Bounds& feet) const {
        return index_.overlapping(feet);
    }
    /// Around the feet of every body that touches it.
    [[nodiscard]] levelpack::Bounds reach_of(ThingId id) const;
    [[nodiscard]] bool touches(ThingId id, levelpack::Vec3 feet,
                               Posture posture = Posture::upright) const;
    /// Of a thing that has volumes and is not gone, where it now is.
    [[nodiscard]] std::optional<levelpack::Vec3> nearest_point(ThingId id,
                                                               levelpack::Vec3 point) const;
    /// The thing that has a mechanism's needs, or `kNone`.
    [[nodiscard]] ThingId thing_of(MechanismId id) const { return thing_of_mechanism_[id]; }

private:
    [[nodiscard]] bool stands_on(ThingId floor, levelpack::Vec3 feet) const;
    /// Whether nothing is between a point and one on an object's surface.
    [[nodiscard]] bool has_line_to(levelpack::Vec3 surface, levelpack::Vec3 from) const;

    BoxIndex index_;
    std::vector<ThingId> thing_of_mechanism_;
    float bottom_ = 0;
    float rise_in_a_cell_ = 0;
};

} // namespace levelcook
