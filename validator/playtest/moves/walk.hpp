#pragma once

// Walking and crouching from cell to cell, and the straight drop at the end of a floor.

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/stage/player.hpp"

#include <levelpack/math.hpp>

namespace levelcook {

/// From a stance or a region, toward each cell beside it.
void try_walks(Search& search, PlaceId from);

// Frame by frame, for a replay.

/// Runs straight at the point until it is over it, or is stopped. It may then be in the air.
void run_to(Player& player, levelpack::Vec3 point);
/// Until it stands, is held or meets its fate.
void come_down(Player& player, levelpack::Vec3 level_velocity = {});

} // namespace levelcook
