#pragma once

#include "validator/playtest/findings/survey.hpp"
#include "validator/playtest/proof/prospect.hpp"
#include "validator/playtest/proof/prover.hpp"
#include "validator/playtest/proof/puzzle.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace levelcook {

/// Why the player does not surely reach something.
struct Reason {
    std::string text{};
    std::string help{};
    std::vector<ThingId> blamed{}; ///< The doors, lifts and keys that it names.
    bool has_no_way = false;       ///< Not even with every key.
};

class Reasons {
public:
    Reasons(const Survey& survey, std::span<const NodeId> starts);

    /// By sure moves.
    const Prospect reach;

    /// Where a thing can be reached, and what that needs.
    [[nodiscard]] std::vector<Puzzle::Pickup> pickups_of(Token token) const;
    /// For a thing none of whose pickups is in `reach`.
    [[nodiscard]] Reason why_not(ThingId first, std::vector<Puzzle::Pickup> pickups) const;
    /// For a goal that is in `reach`, and that no order of play reaches.
    [[nodiscard]] Reason why_in_no_order(Token goal) const;
    [[nodiscard]] Reason why_it_failed(const Failure& failure) const;

private:
    /// The first thing in the way, on the way that has the fewest.
    struct Obstacle {
        const Puzzle::Arc* arc = nullptr; ///< Null when it is the pickup's own needs.
        Token missing = kNone;            ///< None when it is a marginal move.
    };

    [[nodiscard]] std::optional<Obstacle>
    obstacle_before(std::span<const Puzzle::Pickup> pickups) const;
    [[nodiscard]] Token first_missing(std::span<const Token> needs) const;
    [[nodiscard]] ThingId lock_on(const Puzzle::Arc& arc, Token missing) const;

    const Survey& survey_;
    const Puzzle& puzzle_;
    std::span<const NodeId> starts_;
    /// For each node: how many obstacles lie before it, and the first of them.
    std::vector<float> counts_;
    std::vector<Obstacle> first_obstacles_;
};

} // namespace levelcook
