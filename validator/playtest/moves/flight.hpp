#pragma once

// One jump, or one run off an edge. The player leaves the ground at any speed up to its own, in any
// direction, and does not steer in the air.

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/stage/player.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

namespace levelcook {

/// Seconds until feet that have jumped `jump` metres come down to `rise` above where they started.
/// For a rise that they do not reach, until they are highest.
float time_in_the_air(const Stage& stage, float jump, float rise);
/// Metres that a jump at full speed carries, until it comes down to `rise`.
float carry_to(const Stage& stage, float rise);

/// Whether a player whose foot is a point could get from one to the other. The controller's round
/// foot also hangs beyond an edge and catches one above its feet, which no designer counts on.
bool is_within_a_jump(const Stage& stage, const Stance& from, const Stance& to);

/// Flies a step of the kind `jump` or `run_off` to its end, frame by frame, and sets its `via`.
/// False when a run finds no edge.
bool fly(Player& player, Step& step);

} // namespace levelcook
