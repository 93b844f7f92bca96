// Goals, zones and objects that the player cannot be sure to get to.

#include "validator/base/wording.hpp"
#include "validator/playtest/findings/findings.hpp"
#include "validator/playtest/findings/finishing.hpp"
#include "validator/playtest/findings/reasons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

class UnreachedFinder {
public:
    UnreachedFinder(Survey& survey, const Goals& goals)
        : survey_(survey), puzzle_(survey.puzzle), tokens_(puzzle_.tokens), goals_(goals),
          reasons_(survey, survey.start_nodes) {}

    void run() {
        check_goals();
        check_each_spawn();

        const std::vector<std::vector<Puzzle::Pickup>> ways = ways_to_things();
        for (const Code code : {Code::play_zone_unreachable, Code::play_object_unreachable})
            for (ThingId id = 0; id < ways.size(); ++id)
                if (survey_.stage.things[id].when_missed == code) check_thing(id, ways[id]);
        check_teleporters();
    }

private:
    /// Goals that are out of reach for one cause.
    struct Lost {
        Token goal = kNone;
        Reason reason{};
        std::vector<std::string> others{};
    };

    Reason why_not(Token goal, const Reasons& reasons, const std::optional<Failure>& failure) {
        Reason reason;
        if (failure) {
            reason = reasons.why_it_failed(*failure);
        } else if (reasons.reach.tokens()[goal]) {
            reason = reasons.why_in_no_order(goal);
        } else {
            reason = reasons.why_not(tokens_.thing_id(goal), reasons.pickups_of(goal));
        }
        blamed_.insert(reason.blamed.begin(), reason.blamed.end());
        return reason;
    }

    void check_goals() {
        std::vector<Lost> lost;
        for (Token goal = 0; goal < tokens_.size(); ++goal) {
            const Thing& thing = tokens_[goal];
            if (!thing.is_goal || goals_.proven[goal]) continue;
            if (goals_.given_up.contains(goal)) {
                report_given_up(thing);
                continue;
            }

            const auto failure = goals_.failures.find(goal);
            Reason reason = why_not(
                goal, reasons_,
                failure == goals_.failures.end() ? std::nullopt : std::optional(failure->second));
            if (survey_.is_silenced(Code::play_goal_unreachable, thing)) continue;

            const auto same = std::ranges::find_if(lost, [&](const Lost& other) {
                return !reason.blamed.empty() && other.reason.blamed == reason.blamed;
            });
            if (same == lost.end()) {
                lost.push_back({goal, std::move(reason)});
            } else {
                same->others.push_back(thing.name);
            }
        }

        for (Lost& each : lost) {
            if (!each.others.empty())
                each.reason.text +=
                    ". The same goes for " + quote_list(each.others, each.others.size());
            report_goal(tokens_[each.goal], std::move(each.reason), "");
        }
    }

    void report_given_up(const Thing& goal) {
        survey_.report({.code = Code::play_too_large,
                        .position = goal.position,
                        .message = "the playtest gave up on the goal " + quote(goal.name),
                        .help = "add a way back from some of the keys",
                        .node = goal.node,
                        .reason = "one-way steps allow too many orders of play to try"});
    }

    void report_goal(const Thing& goal, Reason reason, const std::string& spawn) {
        survey_.report(
            {.code = Code::play_goal_unreachable,
             .position = goal.position,
             .message = fmt::format("the player {}cannot reach the {} {}",
                                    spawn.empty() ? "" : "who starts at " + quote(spawn) + " ",
                                    goal.is_exit ? "exit" : "goal", quote(goal.name)),
             .help = std::move(reason.help),
             .node = goal.node,
             .reason = std::move(reason.text)});
    }

    void check_each_spawn() {
        for (const auto& [start, failure] : goals_.stranded) {
            const Token ending = endings_of(tokens_, goals_).front();
            const Reasons reasons(survey_, {&survey_.start_nodes[start], 1});
            report_goal(tokens_[ending], why_not(ending, reasons, failure),
                        survey_.starts[start].spawn);
        }
    }

    /// For each thing, where it is reached from and what that needs.
    [[nodiscard]] std::vector<std::vector<Puzzle::Pickup>> ways_to_things() const {
        const Graph& graph = survey_.graph;
        const Mechanisms& mechanisms = survey_.stage.mechanisms;
        std::vector<std::vector<Puzzle::Pickup>> ways(survey_.stage.things.size());
        const auto add = [&](ThingId thing, PlaceId place, const Setting& locks) {
            Puzzle::Pickup way{puzzle_.node_of(place), kNone, tokens_.needs_of(locks)};
            const bool is_as_the_last = !ways[thing].empty() &&
                                        ways[thing].back().node == way.node &&
                                        ways[thing].back().needs == way.needs;
            if (!is_as_the_last) ways[thing].push_back(std::move(way));
        };

        for (const Encounter& encounter : graph.encounters)
            add(encounter.thing, encounter.place,
                graph.locks_in(encounter.setting, encounter.place, mechanisms));
        for (const Step& step : graph.steps)
            for (const ThingId thing : graph.thing_lists[step.touched])
                if (step.is_sure && !step.is_struck)
                    add(thing, step.from, graph.locks_on(step, mechanisms));
        return ways;
    }

    [[nodiscard]] std::string message_for(const Thing& thing) const {
        switch (thing.form) {
        case Thing::Form::zone: {
            const bool is_scene = survey_.assembly.kind == PackKind::scene;
            return fmt::format("the player cannot reach the {} {}", is_scene ? "trigger" : "zone",
                               quote(thing.name));
        }
        case Thing::Form::floor:
            return fmt::format("the player cannot stand on {}, so its zone never applies",
                               quote(thing.name));
        case Thing::Form::object: break;
        }
        return "the player cannot reach " + quote(thing.name);
    }

    void check_thing(ThingId id, const std::vector<Puzzle::Pickup>& ways) {
        const Thing& thing = survey_.stage.things[id];
        const auto is_open = [&](const Puzzle::Pickup& way) {
            return reasons_.reach.has(way.node) && holds_all(reasons_.reach.tokens(), way.needs);
        };
        if (thing.is_goal || blamed_.contains(id) || std::ranges::any_of(ways, is_open)) return;

        const bool is_scenery = thing.when_missed == Code::play_object_unreachable && !thing.is_key;
        Finding finding{
            .code = *thing.when_missed,
            .position = thing.position,
            .message = message_for(thing),
            .help = is_scenery
                        ? "that is fine if it is only to be looked at"
                        : "open a way to it, mark the door, ladder or lift that leads there, "
                          "or declare one in playtest.links",
            .node = thing.node};
        if (!ways.empty()) {
            Reason reason = reasons_.why_not(id, ways);
            // One cause gives one finding, however much lies behind that door.
            if (std::ranges::any_of(reason.blamed,
                                    [&](ThingId each) { return blamed_.contains(each); }))
                return;
            blamed_.insert(reason.blamed.begin(), reason.blamed.end());
            if (!reason.has_no_way) {
                finding.reason = std::move(reason.text);
                finding.help = std::move(reason.help);
            }
        }
        survey_.report(std::move(finding));
    }

    void check_teleporters() {
        std::set<PlaceId> working;
        for (const Step& step : survey_.graph.steps)
            if (step.kind == Step::Kind::teleport) working.insert(step.from);

        for (PlaceId id = 0; id < survey_.graph.places.size(); ++id) {
            const Place& place = survey_.graph.places[id];
            if (place.kind != Place::Kind::portal || working.contains(id) ||
                !survey_.is_reached(id))
                continue;
            const Thing& thing = survey_.stage.things[place.thing];
            const std::string target = quote(survey_.assembly.node_at(thing.teleport).name);
            survey_.report(
                {.code = Code::play_no_start,
                 .position = thing.teleports_to,
                 .message = fmt::format(
                     "the teleporter {} leads to {}, where there is no room for the player",
                     quote(thing.name), target),
                 .help = fmt::format("move {} into the open, over a floor", target),
                 .node = thing.node});
        }
    }

    Survey& survey_;
    const Puzzle& puzzle_;
    const TokenTable& tokens_;
    const Goals& goals_;
    Reasons reasons_;
    std::set<ThingId> blamed_;
};

} // namespace

void find_unreached(Survey& survey, const Goals& goals) { UnreachedFinder(survey, goals).run(); }

} // namespace levelcook
