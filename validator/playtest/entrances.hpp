#pragma once

// Where the search begins: each of the player's spawns, the points of the settings, and both ends
// of each link. What is wrong with them is reported here.

#include "validator/base/diagnostics.hpp"
#include "validator/level/assembly.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/proof/prover.hpp"

#include <vector>

namespace levelcook {

/// Where the player starts, or else the middle of the level.
float usual_height_of(const Assembly& assembly, const PlayFrame& frame);

/// The first is the spawn that the game selects, if the player can stand there.
std::vector<Start> add_starts(const Assembly& assembly, Search& search, Diagnostics& out);

/// Those of enemies and the like, wherever the body has room.
void add_other_spawns(const Assembly& assembly, Search& search);

void add_links(const Assembly& assembly, Search& search, Diagnostics& out);

} // namespace levelcook
