#pragma once

#include "validator/playtest/stage/mechanisms.hpp"
#include "validator/playtest/stage/stage.hpp"
#include "validator/playtest/stage/things.hpp"

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace levelcook {

/// Seconds. Flights, rides and every replay go at the rate of a game.
inline constexpr float kFrame = 1.0F / 60;

/// Metres that the body is eased beyond an edge, to be clear of the controller's skin.
inline constexpr float kEdgeClearance = 0.012F;

/// A place where the body stands.
struct Stance {
    levelpack::Vec3 feet;
    levelpack::Vec3
        contact; ///< What holds it up. On an edge, that is above the feet and beside them.
};

/// A body on the stage, moved by the runtime's own controller. So what it does can be done in the
/// game. It notes all that it passes through, however long the move.
class Player {
public:
    enum class Fate : std::uint8_t { plays_on, lost, killed, teleported };

    Player(const Stage& stage, levelpack::Vec3 feet, Posture first_posture = Posture::upright);

    /// A kill zone, a teleporter or something that holds the player cuts it short.
    levelpack::MoveResult move(levelpack::Vec3 displacement);
    /// One frame of play: a level velocity, and gravity.
    levelpack::MoveResult run_a_frame(levelpack::Vec3 velocity, float seconds = kFrame);
    /// Straight down, or down what is too steep, until it stands, is held or meets its fate. It
    /// takes long strides, so it is for the search.
    void fall();
    /// Lets it fall from where it is, which may be a little into the floor.
    void settle();

    [[nodiscard]] const Stage& stage() const { return *stage_; }
    [[nodiscard]] levelpack::Vec3 feet() const { return feet_; }
    [[nodiscard]] Stance stance() const { return {feet_, ground_ ? ground_->point : feet_}; }
    [[nodiscard]] const std::optional<levelpack::SweepHit>& ground() const { return ground_; }
    [[nodiscard]] Fate fate() const { return fate_; }
    [[nodiscard]] bool plays_on() const { return fate_ == Fate::plays_on; }
    /// What killed or teleported it.
    [[nodiscard]] ThingId cause_of_fate() const { return cause_of_fate_; }
    /// The water that it is in, or the ladder that it has taken hold of; else `kNone`.
    [[nodiscard]] ThingId holder() const;
    [[nodiscard]] bool is_falling() const { return plays_on() && !ground_ && holder() == kNone; }
    [[nodiscard]] bool was_crushed() const { return was_crushed_; }

    /// What it touches now, and all that it has touched.
    [[nodiscard]] const std::vector<ThingId>& touching() const { return touching_; }
    [[nodiscard]] const std::vector<ThingId>& touched() const { return touched_; }
    /// Around everywhere that its feet have been.
    [[nodiscard]] const levelpack::Bounds& trail() const { return trail_; }

    Posture posture;
    float upward_speed = 0; ///< Metres a second.
    bool takes_ladders = false;
    /// Where the feet are after each move is added here, if this is set.
    std::vector<levelpack::Vec3>* record = nullptr;

private:
    /// Notes what is touched on the way to `to`, and ends there or sooner.
    void pass_to(levelpack::Vec3 to);
    [[nodiscard]] std::optional<float> share_of_way_to(ThingId id, levelpack::Vec3 to) const;
    [[nodiscard]] bool is_stopped_by(ThingId id) const;
    [[nodiscard]] bool is_held_by(ThingId id) const;

    const Stage* stage_;
    levelpack::Vec3 feet_;
    std::optional<levelpack::SweepHit> ground_;
    levelpack::Footing footing_;
    Fate fate_ = Fate::plays_on;
    ThingId cause_of_fate_ = kNone;
    bool was_crushed_ = false;
    std::vector<ThingId> touching_;
    std::vector<ThingId> touched_;
    levelpack::Bounds trail_;
};

} // namespace levelcook
