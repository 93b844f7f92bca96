#pragma once

#include "validator/playtest/findings/findings.hpp"
#include "validator/playtest/proof/puzzle.hpp"

#include <vector>

namespace levelcook {

/// The proven goals at which a play may end: the exits, or in a level that has none, all of them.
inline std::vector<Token> endings_of(const TokenTable& tokens, const Goals& goals) {
    std::vector<Token> exits;
    std::vector<Token> all;
    for (Token token = 0; token < tokens.size(); ++token) {
        if (!goals.proven[token]) continue;
        all.push_back(token);
        if (tokens[token].is_exit) exits.push_back(token);
    }
    return exits.empty() ? all : exits;
}

} // namespace levelcook
