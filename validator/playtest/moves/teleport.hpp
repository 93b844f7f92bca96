#pragma once

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/moves/search.hpp"

namespace levelcook {

/// From a portal. It adds no step when there is no room for the player at the other end.
void try_teleport(Search& search, PlaceId from);

} // namespace levelcook
