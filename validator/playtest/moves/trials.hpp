#pragma once

// A move is tried with each mechanism that it comes to in each position that matters. Those that it
// does not come to, as when a shut door has stopped it, cost nothing.

#include "validator/playtest/atlas/atlas.hpp"
#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/stage/mechanisms.hpp"
#include "validator/playtest/stage/player.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <functional>
#include <vector>

namespace levelcook {

/// Makes the move, and fills in what the step needs for its replay. False if it came to nothing.
using Move = std::function<bool(Player& player, Step& step)>;

struct Trial {
    Setting setting;
    Player player;
    Step step; ///< Whole, if it has worked.
    bool has_worked = false;
};

/// The first has every mechanism at rest. The places at which they end are added to the atlas.
std::vector<Trial> trials_of(Stage& stage, Atlas& atlas, const Step& plan, Lifts lifts,
                             const Move& move);

} // namespace levelcook
