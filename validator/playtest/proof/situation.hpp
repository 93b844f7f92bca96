#pragma once

#include "validator/playtest/proof/puzzle.hpp"

#include <cstdint>
#include <vector>

namespace levelcook {

/// What a play has changed so far.
struct Situation {
    Tokens held;
    std::vector<std::uint32_t> stops; ///< Of each mechanism. To a router, `kNone` is any.
};

} // namespace levelcook
