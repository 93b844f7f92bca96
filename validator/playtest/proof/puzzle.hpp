#pragma once

// The level as logic alone. Places that surely lead to each other, whatever the player holds, are
// one node. What is left is small: one-way steps, doors, and where the keys are.

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/atlas/groups.hpp"
#include "validator/playtest/stage/mechanisms.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

/// A key or a goal that has been reached, or a door that has been opened.
using Token = std::uint32_t;
/// For each token, whether it is held.
using Tokens = std::vector<bool>;
using NodeId = std::uint32_t;

bool holds_all(const Tokens& held, std::span<const Token> wanted);

/// Which things are tokens, and which of those the mechanisms ask for.
class TokenTable {
public:
    explicit TokenTable(const Stage& stage);

    [[nodiscard]] std::size_t size() const { return things_.size(); }
    [[nodiscard]] Tokens none() const { return Tokens(size(), false); }
    [[nodiscard]] Tokens all() const { return Tokens(size(), true); }
    [[nodiscard]] ThingId thing_id(Token token) const { return things_[token]; }
    const Thing& operator[](Token token) const { return stage_.things[things_[token]]; }
    /// `kNone` for a thing that is none.
    [[nodiscard]] Token token_of(ThingId thing) const { return token_of_thing_[thing]; }

    [[nodiscard]] std::vector<Token> needs_of(ThingId thing) const;
    /// A door that must be shut needs nothing: the player may leave it so.
    [[nodiscard]] std::vector<Token> needs_of(Pose pose) const;
    [[nodiscard]] std::vector<Token> needs_of(const Setting& locks) const;

private:
    const Stage& stage_;
    std::vector<ThingId> things_;
    std::vector<Token> token_of_thing_;
};

class Puzzle {
public:
    struct Arc {
        NodeId from = 0;
        NodeId to = 0;
        std::vector<Token> needs{};
        bool is_sure = true;
        StepId step = kNone; ///< The first of those that it stands for.
    };
    struct Pickup {
        NodeId node = 0;
        Token token = 0;
        std::vector<Token> needs{};
    };

    Puzzle(const Graph& graph, const Stage& stage, const TokenTable& table);

    const TokenTable& tokens;
    std::vector<Arc> arcs;
    std::vector<Pickup> pickups;
    /// Indices of those, by node.
    Adjacency arcs_from;
    Adjacency arcs_to;
    Adjacency pickups_at;

    [[nodiscard]] std::size_t node_count() const { return flights_.size(); }
    [[nodiscard]] NodeId node_of(PlaceId place) const { return node_of_place_[place]; }
    /// A token that is reached in the air has a node of its own. This is its step, or else `kNone`.
    [[nodiscard]] StepId flight_of(NodeId node) const { return flights_[node]; }
    [[nodiscard]] bool is_an_end(NodeId node) const {
        return node == node_of(Graph::kLost) || node == node_of(Graph::kDead);
    }

private:
    void add_pickups(const Graph& graph, const Stage& stage);
    void add_arcs(const Graph& graph, const Stage& stage);
    void index();

    std::vector<NodeId> node_of_place_;
    std::vector<StepId> flights_;
};

} // namespace levelcook
