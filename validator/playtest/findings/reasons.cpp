#include "validator/playtest/findings/reasons.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/wording.hpp"
#include "validator/playtest/findings/shortfall.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// A marginal move counts as this many locked steps: a door is the likelier way to have been meant.
constexpr float kWeightOfMarginal = 1000;
/// Of the chain from a goal to the key at its root. The middle of a longer one is left out.
constexpr std::size_t kMostClauses = 3;

std::string joined_clauses(std::vector<std::string> clauses) {
    std::string text;
    const bool is_cut = clauses.size() > kMostClauses;
    if (is_cut) clauses.erase(clauses.begin() + 1, clauses.end() - (kMostClauses - 1));
    for (std::size_t i = 0; i < clauses.size(); ++i) {
        if (i > 0) text += i == 1 && is_cut ? "; and so on, until " : "; and ";
        text += clauses[i];
    }
    return text;
}

} // namespace

Reasons::Reasons(const Survey& survey, std::span<const NodeId> starts)
    : reach(survey.puzzle, starts, survey.puzzle.tokens.none(), {Moves::sure}), survey_(survey),
      puzzle_(survey.puzzle), starts_(starts), counts_(puzzle_.node_count(), kUnlimited),
      first_obstacles_(puzzle_.node_count()) {
    using Entry = std::pair<float, NodeId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (const NodeId start : starts) {
        counts_[start] = 0;
        open.emplace(0, start);
    }

    while (!open.empty()) {
        const auto [count, node] = open.top();
        open.pop();
        if (count > counts_[node]) continue;
        for (const std::uint32_t index : puzzle_.arcs_from[node]) {
            const Puzzle::Arc& arc = puzzle_.arcs[index];
            const Token missing = first_missing(arc.needs);
            const float more =
                (missing != kNone ? 1.0F : 0) + (arc.is_sure ? 0 : kWeightOfMarginal);
            if (count + more >= counts_[arc.to]) continue;

            counts_[arc.to] = count + more;
            first_obstacles_[arc.to] =
                count > 0 || more == 0 ? first_obstacles_[node] : Obstacle{&arc, missing};
            open.emplace(count + more, arc.to);
        }
    }
}

Token Reasons::first_missing(std::span<const Token> needs) const {
    const auto missing =
        std::ranges::find_if(needs, [&](Token token) { return !reach.tokens()[token]; });
    return missing == needs.end() ? kNone : *missing;
}

std::vector<Puzzle::Pickup> Reasons::pickups_of(Token token) const {
    std::vector<Puzzle::Pickup> found;
    for (const Puzzle::Pickup& pickup : puzzle_.pickups)
        if (pickup.token == token) found.push_back(pickup);
    return found;
}

std::optional<Reasons::Obstacle>
Reasons::obstacle_before(std::span<const Puzzle::Pickup> pickups) const {
    const auto count_before = [&](const Puzzle::Pickup& pickup) {
        return std::pair(counts_[pickup.node], pickup.needs.size());
    };
    const auto best = std::ranges::min_element(pickups, {}, count_before);
    if (best == pickups.end() || counts_[best->node] == kUnlimited) return std::nullopt;
    if (counts_[best->node] > 0) return first_obstacles_[best->node];
    return Obstacle{nullptr, first_missing(best->needs)};
}

ThingId Reasons::lock_on(const Puzzle::Arc& arc, Token missing) const {
    for (const Pose pose :
         survey_.graph.locks_on(survey_.graph.steps[arc.step], survey_.stage.mechanisms)) {
        const std::vector<Token> needs = puzzle_.tokens.needs_of(pose);
        if (std::ranges::find(needs, missing) != needs.end())
            return survey_.stage.thing_of(pose.mechanism);
    }
    return puzzle_.tokens.thing_id(missing);
}

Reason Reasons::why_it_failed(const Failure& failure) const {
    const Stage& stage = survey_.stage;
    const std::string place = coordinates(survey_.frame.convert(failure.position));
    if (failure.opened != kNone) {
        const Mechanism& opened = stage.mechanisms[failure.opened];
        const bool is_door = opened.kind == Mechanism::Kind::door;
        const ThingId thing = stage.thing_of(failure.opened);
        const std::string name = quote(stage.things[thing].name);
        return {.text = fmt::format("once {} {}, it cuts off the way at {}", name,
                                    is_door ? "is open" : "works", place),
                .help = fmt::format("{} {} clear of that way, or add another",
                                    is_door ? "end the track of" : "move", name),
                .blamed = {thing}};
    }

    const std::string text =
        fmt::format("every way that was found fails when it is played, the last at {}{}", place,
                    survey_.objects_near(failure.position));
    const std::vector<MechanismId> near =
        stage.mechanisms.near(grown(stage.bounds_at(failure.position), stage.body.radius));
    if (near.empty()) return {.text = text, .help = "give the player more room there"};
    return {.text = text,
            .help = fmt::format("leave room for the player to stand clear of {} as it moves",
                                quote(stage.mechanisms[near.front()].name))};
}

Reason Reasons::why_not(ThingId first, std::vector<Puzzle::Pickup> pickups) const {
    const std::vector<Thing>& things = survey_.stage.things;
    const TokenTable& tokens = puzzle_.tokens;
    Reason reason;
    std::vector<std::string> clauses;
    std::vector<ThingId> chain;
    for (ThingId id = first; std::ranges::find(chain, id) == chain.end();
         pickups = pickups_of(tokens.token_of(id))) {
        const std::string subject = chain.empty() ? "it" : quote(things[id].name);
        chain.push_back(id);

        const std::optional<Obstacle> obstacle = obstacle_before(pickups);
        // As a raised drawbridge is, from the far side of its moat.
        const bool is_reached_only_when_open = obstacle && things[id].is_door &&
                                               obstacle->missing == tokens.token_of(id) &&
                                               first_missing(tokens.needs_of(id)) == kNone;
        if (!obstacle || is_reached_only_when_open) {
            const Shortfall shortfall = shortfall_of(survey_, reach, id);
            reason.has_no_way = id == first;
            clauses.push_back(fmt::format("no way leads to {}{}: {}", subject,
                                          things[id].is_door ? ", to open it" : "",
                                          shortfall.text));
            reason.help = shortfall.help;
            break;
        }
        if (obstacle->missing == kNone) {
            const Vec3 takeoff = survey_.graph.steps[obstacle->arc->step].start;
            clauses.push_back(fmt::format(
                "the only way to {} is a leap that just catches an edge, from {}{}", subject,
                coordinates(survey_.frame.convert(takeoff)), survey_.objects_near(takeoff)));
            reason.help =
                "make that gap narrower or that ledge lower, or raise player.jump or player.speed";
            break;
        }

        // Of a door that the player gets to, what counts is its key.
        ThingId lock = obstacle->arc != nullptr ? lock_on(*obstacle->arc, obstacle->missing) : id;
        ThingId wanted = tokens.thing_id(obstacle->missing);
        if (things[wanted].is_door &&
            std::ranges::find(things[id].needs, wanted) == things[id].needs.end()) {
            lock = wanted;
            const Token key = first_missing(tokens.needs_of(wanted));
            if (key != kNone) wanted = tokens.thing_id(key);
        }

        const std::string what = wanted == id ? "it" : quote(things[wanted].name);
        const std::string_view past = things[lock].is_door ? "behind" : "beyond";
        if (lock == id) {
            clauses.push_back(fmt::format("{} needs {}", subject, what));
        } else if (lock == wanted) {
            clauses.push_back(fmt::format("{} lies {} {}", subject, past, what));
        } else {
            clauses.push_back(fmt::format("{} lies {} {}, which needs {}", subject, past,
                                          quote(things[lock].name), what));
        }
        reason.blamed.insert(reason.blamed.end(), {lock, wanted});
        reason.help =
            fmt::format("move {} to where the player gets first, or change the lc_needs of {}",
                        quote(things[wanted].name), quote(things[lock].name));
        id = wanted;
    }
    reason.text = joined_clauses(std::move(clauses));
    return reason;
}

Reason Reasons::why_in_no_order(Token goal) const {
    const TokenTable& tokens = puzzle_.tokens;
    const NodeId start =
        *std::ranges::find_if(starts_, [&](NodeId node) { return reach.has(node); });
    const Tokens support = reach.support_of(start, {&goal, 1});
    Tokens others = tokens.all();
    others[goal] = false;

    Reason reason{.help = "add a way back"};
    std::vector<std::string> keys;
    for (Token key = 0; key < tokens.size(); ++key) {
        if (!support[key] || key == goal || !tokens[key].is_key) continue;
        keys.push_back(tokens[key].name);

        std::vector<NodeId> nodes;
        for (const Puzzle::Pickup& pickup : pickups_of(key))
            if (reach.has(pickup.node)) nodes.push_back(pickup.node);
        if (Prospect(puzzle_, nodes, others, {Moves::sure}).tokens()[goal]) continue;

        reason.text = fmt::format("it takes {}, and there is no way back from there",
                                  quote(tokens[key].name));
        reason.blamed = {tokens.thing_id(key)};
        return reason;
    }
    reason.text = fmt::format(
        "it takes {}, and one-way steps keep the player from fetching all that in one play",
        keys.empty() ? "several doors" : quote_list(keys));
    return reason;
}

} // namespace levelcook
