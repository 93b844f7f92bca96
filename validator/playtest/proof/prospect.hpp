#pragma once

#include "validator/playtest/proof/puzzle.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

/// A goal counts only by moves that are sure to work, and an escape by any move that can.
enum class Moves : std::uint8_t { sure, any };

struct Rules {
    Moves moves = Moves::sure;
    const Tokens* allowed = nullptr; ///< The tokens that may be picked up. Null for all.
    /// In each, the second token must wait for the first. Only the solver minds this.
    std::span<const NumberPair> order{};

    [[nodiscard]] bool lets(const Puzzle::Arc& arc) const {
        return arc.is_sure || moves == Moves::any;
    }
    [[nodiscard]] bool lets(Token token) const { return allowed == nullptr || (*allowed)[token]; }
};

/// All that the player could come to, if a key were its own wherever it then was. It does not ask
/// whether there is a way back from the key, so what it leaves out is certainly out of reach. It
/// takes time in step with the puzzle, however many keys there are.
class Prospect {
public:
    Prospect(const Puzzle& puzzle, std::span<const NodeId> starts, const Tokens& held, Rules rules);

    [[nodiscard]] bool has(NodeId node) const { return support_of_node_[node] != kNone; }
    [[nodiscard]] const Tokens& tokens() const { return tokens_; }
    /// The arc by which each node but the starts was first come to, in that order.
    [[nodiscard]] std::span<const std::uint32_t> first_arcs() const { return first_arcs_; }

    /// Few tokens that are enough to get to a node, and to have those others too.
    [[nodiscard]] Tokens support_of(NodeId node, std::span<const Token> also = {}) const;

private:
    struct Waiting {
        bool is_arc = false;
        std::uint32_t index = 0;
    };

    void try_out(Waiting item);
    std::uint32_t support_with(std::uint32_t support, std::span<const Token> needs);

    const Puzzle& puzzle_;
    Rules rules_;
    Tokens tokens_;
    std::vector<Tokens> supports_;
    std::vector<std::uint32_t> support_of_node_; ///< These two are indices of `supports_`.
    std::vector<std::uint32_t> support_of_token_;
    std::vector<std::uint32_t> first_arcs_;

    std::vector<NodeId> new_nodes_;
    std::vector<Token> new_tokens_;
    std::vector<std::vector<Waiting>> waiting_for_; ///< For each token.
};

} // namespace levelcook
