#include "validator/playtest/proof/prover.hpp"

#include "validator/playtest/proof/stretches.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Steps or stances that may fail on the way to one token, before the plan is given up.
constexpr int kMostStrikes = 40;
/// Times that the search goes on after a plan has failed, for one goal.
constexpr int kMostPlans = 8;

/// Metres of walking that it is worth, to end a metre nearer to a key or a goal.
constexpr float kWorthOfNearness = 10;
/// Metres of walking that it is worth, not to stand where a door will swing.
constexpr float kWorthOfRoom = 1000;
/// Of a door's opening, at which it is seen whether the player is in its way.
constexpr int kDoorSamples = 6;

} // namespace

Prover::Prover(Search& search, Explorer& explorer, std::span<const Start> starts,
               std::span<const PlaySettings::Link> links)
    : tokens(search.stage), search_(search), explorer_(explorer), starts_(starts),
      replay_(search.stage, search.atlas, tokens, links) {
    for (const Start& start : starts)
        first_moments_.push_back(&replay_.start_at(start.place, start.feet));
    refresh();
}

void Prover::refresh() {
    const Graph& graph = search_.graph;
    prospects_.clear();
    fetched_.clear();
    router_.reset();
    struck_steps_.clear();
    is_stale_ = false;
    puzzle_ = std::make_unique<Puzzle>(graph, search_.stage, tokens);
    index_ = std::make_unique<GraphIndex>(graph);

    encounters_of_token_.assign(tokens.size(), {});
    for (std::uint32_t id = 0; id < graph.encounters.size(); ++id)
        if (const Token token = tokens.token_of(graph.encounters[id].thing); token != kNone)
            encounters_of_token_[token].push_back(id);
}

const Prospect& Prover::prospect_from(std::size_t start, Moves moves) {
    const NodeId node = puzzle_->node_of(starts_[start].place);
    return prospects_
        .try_emplace({node, moves}, *puzzle_, std::span(&node, 1), tokens.none(), Rules{moves})
        .first->second;
}

void Prover::strike(StepId step) {
    search_.graph.steps[step].is_struck = true;
    last_failure_ = {search_.graph.steps[step].start};
    struck_steps_.push_back(step);
    is_stale_ = true;
    router_.reset();
}

const Moment* Prover::follow(const Moment& from, std::span<const StepId> steps) {
    const Moment* now = &from;
    while (!steps.empty()) {
        const Stretch stretch = play_first_of(steps, *now, search_.graph, replay_);
        if (stretch.end == nullptr) {
            strike(steps.front());
            return nullptr;
        }
        now = stretch.end;
        steps = steps.subspan(stretch.steps);
    }
    return now;
}

const Moment* Prover::go_to(const Moment& from, std::span<const Router::Target> targets,
                            const Manner& manner, std::size_t& target) {
    for (int strikes = 0; strikes < kMostStrikes; ++strikes) {
        if (!router_ || routed_from_ != std::pair(&from, manner)) {
            router_ = std::make_unique<Router>(search_.graph, *index_, search_.stage, tokens,
                                               *from.situation, manner.moves, manner.shunned);
            router_->start_at(from.place, from.feet);
            routed_from_ = {&from, manner};
        }
        const std::optional<Router::Path> path = router_->path_to(targets);
        if (!path) return nullptr;

        target = path->target;
        if (const Moment* end = follow(from, path->steps)) return end;
    }
    return nullptr;
}

std::vector<Router::Target> Prover::targets_for(std::span<const std::uint32_t> encounters) {
    const Graph& graph = search_.graph;
    Stage& stage = search_.stage;
    std::vector<Router::Target> targets;
    if (encounters.empty()) return targets;

    const ThingId id = graph.encounters[encounters.front()].thing;
    const Thing& thing = stage.things[id];
    for (const std::uint32_t index : encounters) {
        const Encounter& encounter = graph.encounters[index];
        stage.mechanisms.set(graph.settings[encounter.setting]);
        const Vec3 feet = graph.places[encounter.place].at.feet;
        const float distance = flat_distance(feet, stage.nearest_point(id, feet).value_or(feet));
        targets.push_back({encounter.place, thing.is_door ? 0 : kWorthOfNearness * distance});
    }
    if (!thing.is_door) return targets;

    const float duration = stage.mechanisms[thing.mechanism].stops[Mechanism::kOpen].seconds;
    stage.mechanisms.set({thing.mechanism, Mechanism::kAtRest});
    for (int sample = 1; sample <= kDoorSamples; ++sample) {
        stage.mechanisms.set_time(thing.mechanism,
                                  duration * static_cast<float>(sample) / kDoorSamples);
        for (Router::Target& target : targets) {
            const Place& place = graph.places[target.place];
            const bool is_on_it = has_pose_for(graph.settings[place.footing], thing.mechanism);
            if (is_on_it || !stage.fits(place.at.feet, place.posture)) target.cost = kWorthOfRoom;
        }
    }
    stage.mechanisms.set({thing.mechanism, Mechanism::kAtRest});
    return targets;
}

// The solver may have chosen a node where the door would swing. Any will do that it can get to and
// back from.
std::vector<std::uint32_t> Prover::encounters_for(const Puzzle::Pickup& pickup,
                                                  const Tokens& held) const {
    std::map<NodeId, bool> will_do{{pickup.node, true}};
    std::vector<std::uint32_t> encounters;
    for (const std::uint32_t index : encounters_of_token_[pickup.token]) {
        const NodeId node = puzzle_->node_of(search_.graph.encounters[index].place);
        const auto [entry, is_new] = will_do.try_emplace(node, false);
        if (is_new && tokens[pickup.token].is_door)
            entry->second = leads_to(*puzzle_, node, pickup.node, held) &&
                            leads_to(*puzzle_, pickup.node, node, held);
        if (entry->second) encounters.push_back(index);
    }
    return encounters;
}

const Moment* Prover::fetch_on_foot(const Moment& from, const Puzzle::Pickup& pickup,
                                    const Manner& manner) {
    Graph& graph = search_.graph;
    std::vector<std::uint32_t> encounters = encounters_for(pickup, from.situation->held);
    for (int strikes = 0; strikes < kMostStrikes; ++strikes) {
        std::erase_if(encounters, [&](std::uint32_t index) {
            const Encounter& encounter = graph.encounters[index];
            const Setting locks =
                graph.locks_in(encounter.setting, encounter.place, search_.stage.mechanisms);
            return encounter.is_struck || !allows(*from.situation, locks, search_.stage, tokens);
        });

        std::size_t chosen = 0;
        const Moment* there = go_to(from, targets_for(encounters), manner, chosen);
        if (there == nullptr) return nullptr;

        Encounter& encounter = graph.encounters[encounters[chosen]];
        if (const Moment* taken = replay_.take_token(*there, encounter)) return taken;
        encounter.is_struck = true;
        is_stale_ = true;
        last_failure_ = {there->feet};
    }
    return nullptr;
}

const Moment* Prover::fetch(const Moment& from, std::uint32_t index, const Manner& manner) {
    const Puzzle::Pickup& pickup = puzzle_->pickups[index];
    if (from.situation->held[pickup.token]) return &from; // it lay on the way to another

    const StepId flight = puzzle_->flight_of(pickup.node);
    if (flight == kNone) return fetch_on_foot(from, pickup, manner);

    const Router::Target takeoff{search_.graph.steps[flight].from};
    std::size_t chosen = 0;
    const Moment* there = go_to(from, {&takeoff, 1}, manner, chosen);
    if (there == nullptr) return nullptr;

    const Moment* landed = replay_.take_step(*there, flight);
    if (landed != nullptr && landed->situation->held[pickup.token]) return landed;
    strike(flight);
    return nullptr;
}

void Prover::learn_order(const Moment& from, const Puzzle::Pickup& pickup, const Manner& manner) {
    const Graph& graph = search_.graph;
    const Stage& stage = search_.stage;
    Situation unopened = *from.situation;
    for (std::uint32_t& stop : unopened.stops)
        if (stop != Mechanism::kAtRest) stop = kNone;

    std::vector<Router::Target> targets;
    if (const StepId flight = puzzle_->flight_of(pickup.node); flight != kNone)
        targets.push_back({graph.steps[flight].from});
    for (const std::uint32_t index : encounters_for(pickup, from.situation->held))
        targets.push_back({graph.encounters[index].place});

    const auto path_in = [&](const Situation& situation) {
        Router router(graph, *index_, stage, tokens, situation, manner.moves, manner.shunned);
        router.start_at(from.place, from.feet);
        return router.path_to(targets);
    };
    const std::optional<Router::Path> path = path_in(unopened);
    if (!path || path_in(*from.situation)) return;

    for (const StepId id : path->steps) {
        for (const Pose pose : graph.locks_on(graph.steps[id], stage.mechanisms)) {
            if (allows(*from.situation, {pose}, stage, tokens)) continue;
            last_failure_ = {graph.steps[id].start, pose.mechanism};
            const Token opener = tokens.needs_of(Pose{pose.mechanism, Mechanism::kOpen}).back();
            order_.emplace_back(pickup.token, opener);
            return;
        }
    }
}

const Moment* Prover::play(std::size_t start, const Solution& solution, const Manner& manner) {
    const Moment* now = first_moments_[start];
    for (const std::uint32_t pickup : solution.pickups) {
        const auto [entry, is_new] = fetched_.try_emplace({now, pickup, manner});
        if (is_new) entry->second = fetch(*now, pickup, manner);
        if (entry->second == nullptr) {
            if (!last_failure_) last_failure_ = {now->feet};
            learn_order(*now, puzzle_->pickups[pickup], manner);
        }
        now = entry->second;
        if (now == nullptr) break;
    }
    search_.stage.mechanisms.put_all_at_rest();
    return now;
}

// With just the tokens that it seems to need. The way back from a key may need more, and then each
// of the others is left out for as long as the rest will do.
Solution Prover::frugal_solution(NodeId start, const Quest& quest, Rules rules) const {
    const Prospect prospect(*puzzle_, {&start, 1}, tokens.none(), rules);
    const NodeId end = quest.ends_at != kNone ? quest.ends_at : start;
    if (!prospect.has(end) || !holds_all(prospect.tokens(), quest.all_of)) return {};

    const auto solve_with = [&](const Tokens& allowed) {
        return solve(*puzzle_, start, tokens.none(), quest, {rules.moves, &allowed, rules.order});
    };
    const Tokens support = prospect.support_of(end, quest.all_of);
    if (Solution solution = solve_with(support); solution.is_possible()) return solution;

    Solution best = solve_with(prospect.tokens());
    Tokens allowed = tokens.none();
    for (const std::uint32_t pickup : best.pickups)
        allowed[puzzle_->pickups[pickup].token] = true;
    for (Token token = 0; token < tokens.size(); ++token) {
        if (!allowed[token] || support[token]) continue;
        allowed[token] = false;
        Solution leaner = solve_with(allowed);
        allowed[token] = !leaner.is_possible();
        if (leaner.is_possible()) best = std::move(leaner);
    }
    return best;
}

std::optional<Prover::Way> Prover::way_to_goal(std::size_t start, Token goal) {
    // Another exit would end the level.
    Manner manner{Moves::sure, tokens.none()};
    for (Token token = 0; token < tokens.size(); ++token)
        manner.shunned[token] = tokens[token].is_exit && token != goal;

    last_failure_.reset();
    has_given_up_ = false;
    order_.clear();
    for (int plans = 0; plans < kMostPlans; ++plans) {
        if (!prospect_from(start, Moves::sure).tokens()[goal]) break;

        const NodeId node = puzzle_->node_of(starts_[start].place);
        Solution solution = frugal_solution(node, {.all_of = {goal}}, {.order = order_});
        has_given_up_ = solution.verdict == Solution::Verdict::too_hard;
        if (!solution.is_possible()) break;

        const auto is_the_goal = [&](std::uint32_t pickup) {
            return puzzle_->pickups[pickup].token == goal;
        };
        solution.pickups.erase(std::ranges::find_if(solution.pickups, is_the_goal) + 1,
                               solution.pickups.end());
        const std::size_t lessons = order_.size();
        if (const Moment* end = play(start, solution, manner))
            return Way{replay_.legs_until(*end), end->situation->held};

        if (search_.atlas.excess() || (!is_stale_ && order_.size() == lessons)) break;
        if (!is_stale_) continue;
        explorer_.go_round(struck_steps_);
        refresh();
    }
    return std::nullopt;
}

std::optional<Prover::Way> Prover::way_through(std::size_t start, StepId last,
                                               const Tokens* without) {
    const Step& step = search_.graph.steps[last];
    const Quest quest{.all_of =
                          tokens.needs_of(search_.graph.locks_on(step, search_.stage.mechanisms)),
                      .ends_at = puzzle_->node_of(step.from)};
    const NodeId node = puzzle_->node_of(starts_[start].place);
    Tokens allowed = without != nullptr ? *without : tokens.none();
    allowed.flip();
    const Solution solution = frugal_solution(node, quest, {Moves::any, &allowed});
    if (!solution.is_possible()) return std::nullopt;

    Manner manner{Moves::any, tokens.none()};
    for (Token token = 0; token < tokens.size(); ++token)
        manner.shunned[token] = tokens[token].is_exit || !allowed[token];

    const Router::Target brink{step.from};
    std::size_t chosen = 0;
    const Moment* now = play(start, solution, manner);
    if (now != nullptr) now = go_to(*now, {&brink, 1}, manner, chosen);
    const Moment* end = now != nullptr ? replay_.take_step(*now, last) : nullptr;
    search_.stage.mechanisms.put_all_at_rest();

    if (end != nullptr) return Way{replay_.legs_until(*end), end->situation->held};
    if (now != nullptr) return Way{replay_.legs_until(*now, step), now->situation->held};
    return std::nullopt;
}

} // namespace levelcook
