#pragma once

#include "validator/level/play_settings.hpp"
#include "validator/playtest/play_frame.hpp"

#include <levelpack/character.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <optional>
#include <vector>

namespace levelcook {

/// A place where the body stands.
struct Stance {
    levelpack::Vec3 feet;
    float ground = 0; ///< The height of what holds it up. On an edge, that is above the feet.
};

/// Where a move ends.
struct Landing {
    Stance
        at; ///< For a fall without end: where it began, at the height of the floor that was left.
    float drop = 0;    ///< How far it fell on the way.
    bool lost = false; ///< It falls for ever.
};

/// Tries moves with the runtime's character controller, so a place that it reaches can be reached
/// in the game.
class Walker {
public:
    Walker(const PlayFrame& frame, const PlaySettings& settings)
        : frame_(frame), body_(settings.player), run_speed_(settings.run_speed) {}

    /// Lets the body fall from `feet`, which may be a little into the floor.
    [[nodiscard]] Landing place(levelpack::Vec3 feet) const;
    /// Adds where walking toward `goal` ends, and where jumping that way does if walking is blocked
    /// or drops.
    void explore(const Stance& from, levelpack::Vec3 goal, std::vector<Landing>& landings) const;
    [[nodiscard]] Landing walk(const Stance& from, levelpack::Vec3 goal) const;
    [[nodiscard]] bool fits(levelpack::Vec3 feet) const;

private:
    [[nodiscard]] levelpack::MoveResult move(levelpack::Vec3 feet,
                                             levelpack::Vec3 displacement) const;
    [[nodiscard]] Landing fall(const levelpack::MoveResult& last, float left_at) const;
    [[nodiscard]] std::optional<Landing> slip_off(const Stance& from) const;
    [[nodiscard]] std::optional<Landing> jump(const Stance& from, levelpack::Vec3 direction,
                                              float speed) const;

    const PlayFrame& frame_;
    levelpack::PlayerBody body_;
    float run_speed_;
};

} // namespace levelcook
