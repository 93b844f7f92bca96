#pragma once

// Each of these has a file of its own.

#include "validator/playtest/findings/reach_map.hpp"
#include "validator/playtest/findings/survey.hpp"
#include "validator/playtest/proof/prover.hpp"
#include "validator/playtest/proof/puzzle.hpp"

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace levelcook {

/// What came of the proofs.
struct Goals {
    Tokens proven;
    /// Of those whose replay failed.
    std::map<Token, Failure> failures{};
    /// Those with too many orders of play.
    std::set<Token> given_up{};
    /// The starts that are spawns and lead to no ending, each with how its replay failed, if it
    /// did.
    std::map<std::size_t, std::optional<Failure>> stranded{};
};

/// Goals, zones and objects.
void find_unreached(Survey& survey, const Goals& goals);
void find_soft_locks(Survey& survey, const Goals& goals);
void find_falls(Survey& survey);
/// Gives, for each node of the puzzle, whether it is in a trap.
std::vector<bool> find_traps(Survey& survey, const Goals& goals);
void find_cracks(Survey& survey);
/// Gives the nodes of the level that it has reported.
std::set<int> find_ghost_floors(Survey& survey);
void find_ghost_walls(Survey& survey, const std::set<int>& reported);

/// From 0 to 1.
float share_of_floor_reached(const Survey& survey);
ReachMap draw_reach_map(const Survey& survey, const std::vector<bool>& trapped);

} // namespace levelcook
