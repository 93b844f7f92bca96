#include "validator/playtest/proof/prospect.hpp"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <utility>

namespace levelcook {
namespace {

void add_all(Tokens& tokens, const Tokens& more) {
    for (std::size_t token = 0; token < tokens.size(); ++token)
        if (more[token]) tokens[token] = true;
}

} // namespace

Prospect::Prospect(const Puzzle& puzzle, std::span<const NodeId> starts, const Tokens& held,
                   Rules rules)
    : puzzle_(puzzle), rules_(rules), tokens_(held), supports_{held},
      support_of_node_(puzzle.node_count(), kNone), support_of_token_(held.size(), kNone),
      waiting_for_(held.size()) {
    for (Token token = 0; token < held.size(); ++token)
        if (held[token]) support_of_token_[token] = 0;
    for (const NodeId start : starts)
        if (std::exchange(support_of_node_[start], 0) == kNone) new_nodes_.push_back(start);

    // A token is used only once nothing more can be reached without it, so supports stay small.
    std::size_t nodes_done = 0;
    std::size_t tokens_done = 0;
    while (nodes_done < new_nodes_.size() || tokens_done < new_tokens_.size()) {
        if (nodes_done < new_nodes_.size()) {
            const NodeId node = new_nodes_[nodes_done++];
            for (const std::uint32_t arc : puzzle.arcs_from[node])
                try_out({.is_arc = true, .index = arc});
            for (const std::uint32_t pickup : puzzle.pickups_at[node])
                try_out({.is_arc = false, .index = pickup});
        } else {
            const Token token = new_tokens_[tokens_done++];
            tokens_[token] = true;
            for (const Waiting item : std::exchange(waiting_for_[token], {}))
                try_out(item);
        }
    }
}

void Prospect::try_out(Waiting item) {
    const auto must_wait = [&](std::span<const Token> needs) {
        const auto missing =
            std::ranges::find_if(needs, [&](Token token) { return !tokens_[token]; });
        if (missing != needs.end()) waiting_for_[*missing].push_back(item);
        return missing != needs.end();
    };

    if (item.is_arc) {
        const Puzzle::Arc& arc = puzzle_.arcs[item.index];
        if (has(arc.to) || !rules_.lets(arc) || must_wait(arc.needs)) return;
        support_of_node_[arc.to] = support_with(support_of_node_[arc.from], arc.needs);
        new_nodes_.push_back(arc.to);
        first_arcs_.push_back(item.index);
        return;
    }

    const Puzzle::Pickup& pickup = puzzle_.pickups[item.index];
    const bool is_had = support_of_token_[pickup.token] != kNone;
    if (is_had || !rules_.lets(pickup.token) || must_wait(pickup.needs)) return;

    Tokens support = support_of(pickup.node, pickup.needs);
    support[pickup.token] = true;
    support_of_token_[pickup.token] = static_cast<std::uint32_t>(supports_.size());
    supports_.push_back(std::move(support));
    new_tokens_.push_back(pickup.token);
}

std::uint32_t Prospect::support_with(std::uint32_t support, std::span<const Token> needs) {
    if (holds_all(supports_[support], needs)) return support;
    Tokens wider = supports_[support];
    for (const Token token : needs)
        add_all(wider, supports_[support_of_token_[token]]);
    supports_.push_back(std::move(wider));
    return static_cast<std::uint32_t>(supports_.size() - 1);
}

Tokens Prospect::support_of(NodeId node, std::span<const Token> also) const {
    assert(has(node) && holds_all(tokens_, also));
    Tokens support = supports_[support_of_node_[node]];
    for (const Token token : also)
        if (!support[token]) add_all(support, supports_[support_of_token_[token]]);
    return support;
}

} // namespace levelcook
