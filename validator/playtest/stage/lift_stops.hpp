#pragma once

#include "validator/playtest/stage/play_frame.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/gameplay.hpp>

#include <vector>

namespace levelcook {

/// The times along a lift's track at which the player may get on or off: both ends, each pause, and
/// enough between them that it comes within a step of any floor that it passes.
std::vector<float> stop_times_of(const levelpack::Body& lift, const PlayFrame& frame,
                                 const levelpack::PlayerBody& player);

} // namespace levelcook
