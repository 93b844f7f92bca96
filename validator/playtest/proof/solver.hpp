#pragma once

#include "validator/playtest/proof/prospect.hpp"
#include "validator/playtest/proof/puzzle.hpp"

#include <cstdint>
#include <vector>

namespace levelcook {

/// What a play is to achieve.
struct Quest {
    std::vector<Token> all_of{};
    std::vector<Token> one_of{}; ///< If it is not empty.
    NodeId ends_at = kNone;
};

struct Solution {
    enum class Verdict : std::uint8_t { possible, impossible, too_hard };

    Verdict verdict = Verdict::impossible;
    std::vector<std::uint32_t> pickups{}; ///< Indices of the puzzle's, in the order to make them.

    [[nodiscard]] bool is_possible() const { return verdict == Verdict::possible; }
};

/// Finds an order of play. A token is taken to do no harm, so the player takes all that it can come
/// back from, without a choice. Only a one-way step is a choice, so keys alone do not multiply the
/// work.
Solution solve(const Puzzle& puzzle, NodeId start, const Tokens& held, const Quest& quest,
               Rules rules);

/// Whether the player can get from one to the other with just these tokens, by any move.
bool leads_to(const Puzzle& puzzle, NodeId from, NodeId to, const Tokens& held);

} // namespace levelcook
