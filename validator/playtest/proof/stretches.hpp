#pragma once

// The search goes from cell to cell and from stop to stop. A player walks straight, and stands
// still on a lift, so a route does too wherever that works.

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/proof/replay.hpp"

#include <cstddef>
#include <span>

namespace levelcook {

struct Stretch {
    const Moment* end = nullptr; ///< Null when not even the first step works.
    std::size_t steps = 0;
};

/// Plays the first step, or several in one go.
Stretch play_first_of(std::span<const StepId> steps, const Moment& from, const Graph& graph,
                      Replay& replay);

} // namespace levelcook
