#include "validator/playtest/proof/puzzle.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace levelcook {

bool holds_all(const Tokens& held, std::span<const Token> wanted) {
    return std::ranges::all_of(wanted, [&](Token token) { return held[token]; });
}

TokenTable::TokenTable(const Stage& stage)
    : stage_(stage), token_of_thing_(stage.things.size(), kNone) {
    for (ThingId id = 0; id < stage.things.size(); ++id) {
        if (!stage.things[id].is_token()) continue;
        token_of_thing_[id] = static_cast<Token>(things_.size());
        things_.push_back(id);
    }
}

std::vector<Token> TokenTable::needs_of(ThingId thing) const {
    std::vector<Token> needs;
    for (const ThingId needed : stage_.things[thing].needs)
        needs.push_back(token_of(needed));
    return needs;
}

std::vector<Token> TokenTable::needs_of(Pose pose) const {
    const ThingId thing = stage_.thing_of(pose.mechanism);
    if (pose.stop == Mechanism::kAtRest || thing == kNone) return {};
    if (stage_.mechanisms[pose.mechanism].kind == Mechanism::Kind::door) return {token_of(thing)};
    return needs_of(thing);
}

std::vector<Token> TokenTable::needs_of(const Setting& locks) const {
    std::vector<Token> needs;
    for (const Pose pose : locks)
        for (const Token token : needs_of(pose))
            needs.push_back(token);
    return needs;
}

Puzzle::Puzzle(const Graph& graph, const Stage& stage, const TokenTable& table) : tokens(table) {
    std::vector<NumberPair> free_steps;
    for (const Step& step : graph.steps)
        if (!step.is_struck && step.is_sure && graph.locks_on(step, stage.mechanisms).empty())
            free_steps.emplace_back(step.from, step.to);
    node_of_place_ = round_trip_groups(graph.places.size(), free_steps);
    flights_.assign(std::size_t{std::ranges::max(node_of_place_)} + 1, kNone);

    add_pickups(graph, stage);
    add_arcs(graph, stage);
    index();
}

void Puzzle::add_pickups(const Graph& graph, const Stage& stage) {
    std::set<std::tuple<NodeId, Token, std::vector<Token>>> known;
    for (const Encounter& encounter : graph.encounters) {
        const Token token = tokens.token_of(encounter.thing);
        if (token == kNone || encounter.is_struck) continue;

        std::vector<Token> needs =
            tokens.needs_of(graph.locks_in(encounter.setting, encounter.place, stage.mechanisms));
        for (const Token own : tokens.needs_of(encounter.thing))
            needs.push_back(own);
        const NodeId node = node_of(encounter.place);
        if (known.emplace(node, token, needs).second)
            pickups.push_back({node, token, std::move(needs)});
    }
}

void Puzzle::add_arcs(const Graph& graph, const Stage& stage) {
    std::set<std::pair<NodeId, Token>> on_the_ground;
    for (const Pickup& pickup : pickups)
        on_the_ground.emplace(pickup.node, pickup.token);

    std::set<std::tuple<NodeId, NodeId, bool, std::vector<Token>, std::vector<Token>>> known;
    for (StepId id = 0; id < graph.steps.size(); ++id) {
        const Step& step = graph.steps[id];
        const NodeId from = node_of(step.from);
        const NodeId to = node_of(step.to);
        if (step.is_struck || (from == to && step.touched == 0)) continue;

        std::vector<Token> in_the_air;
        for (const ThingId thing : graph.thing_lists[step.touched]) {
            const Token token = tokens.token_of(thing);
            if (token != kNone && !on_the_ground.contains({from, token}))
                in_the_air.push_back(token);
        }
        if (from == to && in_the_air.empty()) continue;

        std::vector<Token> needs = tokens.needs_of(graph.locks_on(step, stage.mechanisms));
        if (!known.emplace(from, to, step.is_sure, needs, in_the_air).second) continue;
        if (in_the_air.empty()) {
            arcs.push_back({from, to, std::move(needs), step.is_sure, id});
            continue;
        }

        const auto flight = static_cast<NodeId>(flights_.size());
        flights_.push_back(id);
        arcs.push_back({from, flight, std::move(needs), step.is_sure, id});
        arcs.push_back({flight, to, {}, true, id});
        for (const Token token : in_the_air)
            pickups.push_back({flight, token, tokens.needs_of(tokens.thing_id(token))});
    }
}

void Puzzle::index() {
    const auto by_node = [&](const auto& items, auto node_of_item) {
        std::vector<NumberPair> pairs;
        pairs.reserve(items.size());
        for (std::uint32_t i = 0; i < items.size(); ++i)
            pairs.emplace_back(items[i].*node_of_item, i);
        return Adjacency(node_count(), pairs);
    };
    arcs_from = by_node(arcs, &Arc::from);
    arcs_to = by_node(arcs, &Arc::to);
    pickups_at = by_node(pickups, &Pickup::node);
}

} // namespace levelcook
