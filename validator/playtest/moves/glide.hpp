#pragma once

// Swimming and climbing. In water and at a ladder the player is held, and moves freely in all six
// directions.

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/stage/player.hpp"

#include <levelpack/math.hpp>

namespace levelcook {

/// From a stance, if it is in water or at a ladder.
void try_taking_hold(Search& search, PlaceId from);
/// From a held place.
void try_glides(Search& search, PlaceId from);

/// Frame by frame, straight at the point, until it is there or is stopped.
void glide_to(Player& player, levelpack::Vec3 point);

} // namespace levelcook
