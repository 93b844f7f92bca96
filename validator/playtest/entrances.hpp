#pragma once

// Where the search begins: each of the player's spawns, the points of the settings, and both ends
// of each link. What is wrong with them is reported here.

#include "validator/base/diagnostics.hpp"
#include "validator/level/assembly.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/proof/prover.hpp"

#include <vector>

namespace levelcook {

/// The first is the spawn that the game selects, if the player can stand there.
std::vector<Start> add_starts(const Assembly& assembly, Search& search, Diagnostics& out);

void add_links(const Assembly& assembly, Search& search, Diagnostics& out);

} // namespace levelcook
