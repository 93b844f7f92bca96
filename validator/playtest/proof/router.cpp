#include "validator/playtest/proof/router.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

namespace levelcook {

using namespace levelpack;

namespace {

// What a step costs, in metres of walking on open ground. A route should be one that a player would
// take: clear of edges, and with few leaps.
constexpr float kBesideWalls = 1.5F; // for each metre
constexpr float kAtABrink = 4;       // for each metre
constexpr float kHanging = 2;
constexpr float kCrouching = 3; // for each metre
constexpr float kGliding = 2;   // for each metre
constexpr float kBoarding = 20; // for each metre up or down, onto a lift or off it
constexpr float kTakingHold = 4;
constexpr float kDrop = 3;
constexpr float kFlight = 10;
constexpr float kShortcut = 2; // a teleporter or a link
constexpr float kMarginal = 200;
constexpr float kShunned = 2000;

} // namespace

GraphIndex::GraphIndex(const Graph& graph) {
    std::vector<NumberPair> pairs;
    pairs.reserve(graph.steps.size());
    for (StepId id = 0; id < graph.steps.size(); ++id)
        pairs.emplace_back(graph.steps[id].from, id);
    steps_from = Adjacency(graph.places.size(), pairs);

    pairs.clear();
    for (std::uint32_t id = 0; id < graph.encounters.size(); ++id)
        pairs.emplace_back(graph.encounters[id].place, id);
    encounters_at = Adjacency(graph.places.size(), pairs);
}

bool allows(const Situation& situation, const Setting& locks, const Stage& stage,
            const TokenTable& tokens) {
    return std::ranges::all_of(locks, [&](Pose pose) {
        if (stage.mechanisms[pose.mechanism].kind == Mechanism::Kind::lift)
            return holds_all(situation.held, tokens.needs_of(pose));
        const std::uint32_t stop = situation.stops[pose.mechanism];
        return stop == pose.stop || stop == kNone;
    });
}

Router::Router(const Graph& graph, const GraphIndex& index, const Stage& stage,
               const TokenTable& tokens, Situation situation, Moves moves, Tokens shunned)
    : graph_(graph), index_(index), stage_(stage), tokens_(tokens),
      situation_(std::move(situation)), moves_(moves), shunned_(std::move(shunned)),
      costs_(graph.places.size(), kUnlimited), last_steps_(graph.places.size(), kNone) {}

void Router::start_at(PlaceId place, Vec3 feet) {
    first_feet_ = feet;
    costs_[place] = 0;
    open_.emplace(0, place);
}

bool Router::is_shunned(ThingId thing) const {
    const Token token = tokens_.token_of(thing);
    return token != kNone && shunned_[token];
}

float Router::cost_of(const Step& step) const {
    const Place& to = graph_.places[step.to];
    const float metres = length(step.end - step.start);
    float cost = metres;
    switch (step.kind) {
    case Step::Kind::walk:
        if (to.kind == Place::Kind::stance) cost *= to.is_brink ? kAtABrink : kBesideWalls;
        if (to.posture == Posture::crouched) cost *= kCrouching;
        if (to.footing != graph_.places[step.from].footing)
            cost += kBoarding * std::abs(step.end.z - step.start.z);
        break;
    case Step::Kind::drop: cost += kDrop; break;
    case Step::Kind::jump:
    case Step::Kind::run_off: cost += kFlight; break;
    case Step::Kind::glide:
        cost *= kGliding;
        if (graph_.places[step.from].kind != Place::Kind::held) cost += kTakingHold;
        break;
    case Step::Kind::ride: break;
    case Step::Kind::teleport:
    case Step::Kind::link: cost = kShortcut; break;
    }
    if (to.hangs()) cost += kHanging;
    if (!step.is_sure) cost += kMarginal;

    const auto meets_shunned = [&](std::uint32_t index) {
        return is_shunned(graph_.encounters[index].thing);
    };
    const auto passes_shunned = [&](ThingId thing) { return is_shunned(thing); };
    if (std::ranges::any_of(index_.encounters_at[step.to], meets_shunned) ||
        std::ranges::any_of(graph_.thing_lists[step.touched], passes_shunned))
        cost += kShunned;
    return cost;
}

void Router::go_on_from(PlaceId place) {
    const Vec3 feet =
        last_steps_[place] == kNone ? first_feet_ : graph_.steps[last_steps_[place]].end;
    for (const StepId id : index_.steps_from[place]) {
        const Step& step = graph_.steps[id];
        if (step.is_struck || (!step.is_sure && moves_ == Moves::sure)) continue;
        if (costs_[step.to] <= costs_[place]) continue;
        if (!allows(situation_, graph_.locks_on(step, stage_.mechanisms), stage_, tokens_))
            continue;

        const float approach = step.kind == Step::Kind::teleport ? 0 : length(step.start - feet);
        const float cost = costs_[place] + approach + cost_of(step);
        if (cost >= costs_[step.to]) continue;
        costs_[step.to] = cost;
        last_steps_[step.to] = id;
        open_.emplace(cost, step.to);
    }
}

std::optional<Router::Path> Router::path_to(std::span<const Target> targets) {
    std::multimap<PlaceId, std::size_t> targets_at;
    std::optional<std::size_t> best;
    float best_cost = kUnlimited;
    const auto consider = [&](std::size_t target) {
        const float cost = costs_[targets[target].place] + targets[target].cost;
        if (cost >= best_cost) return;
        best = target;
        best_cost = cost;
    };
    for (std::size_t target = 0; target < targets.size(); ++target) {
        targets_at.emplace(targets[target].place, target);
        consider(target);
    }

    while (!targets.empty() && !open_.empty() && open_.top().first <= best_cost) {
        const auto [cost, place] = open_.top();
        open_.pop();
        if (cost > costs_[place]) continue;
        const auto [first, last] = targets_at.equal_range(place);
        for (auto entry = first; entry != last; ++entry)
            consider(entry->second);
        go_on_from(place);
    }
    if (!best) return std::nullopt;

    Path path{*best, {}};
    for (PlaceId place = targets[*best].place; last_steps_[place] != kNone;
         place = graph_.steps[last_steps_[place]].from)
        path.steps.push_back(last_steps_[place]);
    std::ranges::reverse(path.steps);
    return path;
}

} // namespace levelcook
