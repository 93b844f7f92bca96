#include "validator/playtest/playtest.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/wording.hpp"
#include "validator/playtest/entrances.hpp"
#include "validator/playtest/findings/findings.hpp"
#include "validator/playtest/findings/finishing.hpp"
#include "validator/playtest/findings/survey.hpp"
#include "validator/playtest/moves/explorer.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/proof/prover.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

void report_too_large(const Assembly& assembly, const Search& search, Diagnostics& out) {
    const Stage& stage = search.stage;
    const Place& last = search.graph.places.back();
    const std::optional<RayHit> floor =
        stage.frame.cast(last.at.feet + kUp * stage.body.radius, -kUp, kUnlimited);
    std::string object = floor ? std::string(floor->object) : "";

    std::string why = "the reachable area is too large for it";
    std::string help = "wall in the part that is played";
    if (search.atlas.excess() == Atlas::Excess::bare_ground) {
        why = "the player can walk on and on over bare ground" +
              (object.empty() ? "" : ", such as " + quote(object));
        help = "one unit is one metre, so check the level's scale, and look for a stray vertex; "
               "give lc_kill to a plane that is there to catch the player; or wall in the part "
               "that is played";
    } else if (search.atlas.excess() == Atlas::Excess::water) {
        object = last.thing != kNone ? stage.things[last.thing].name : "";
        why = "there is too much to swim or climb through" +
              (object.empty() ? "" : ", in " + quote(object));
        help = "make it smaller or shallower";
    } else if (search.atlas.excess() == Atlas::Excess::moving) {
        object = stage.mechanisms[search.atlas.busiest_mechanism()].name;
        why = "there is too much ground on or beside " + quote(object) + ", which moves";
        help = "one unit is one metre, so check the level's scale; or make it smaller, or its "
               "track shorter";
    }
    out.add(Code::play_too_large, Location{.file = assembly.file}.about(object),
            "the playtest stopped, since " + why, help);
}

/// Each from the first start that reaches it.
Goals prove_goals(Prover& prover, std::span<const Start> starts, std::vector<Route>& routes) {
    Goals goals{prover.tokens.none()};
    for (Token goal = 0; goal < prover.tokens.size(); ++goal) {
        if (!prover.tokens[goal].is_goal) continue;
        for (std::size_t start = 0; start < starts.size() && !goals.proven[goal]; ++start) {
            if (std::optional<Prover::Way> way = prover.way_to_goal(start, goal)) {
                routes.push_back(
                    {prover.tokens[goal].name, starts[start].spawn, std::move(way->legs)});
                goals.proven[goal] = true;
                goals.failures.erase(goal);
            } else if (prover.has_given_up()) {
                goals.given_up.insert(goal);
            } else if (prover.last_failure()) {
                goals.failures[goal] = *prover.last_failure();
            }
        }
    }
    return goals;
}

// Not every goal need be open to every spawn, since one may be a checkpoint. An ending must be.
void prove_each_spawn(const Stage& stage, Prover& prover, std::span<const Start> starts,
                      Goals& goals) {
    const std::vector<Token> endings = endings_of(prover.tokens, goals);
    // The search takes it that the player gets past a lift by waiting. Only a replay shows that.
    const bool has_lifts =
        std::ranges::count(stage.mechanisms.all(), Mechanism::Kind::lift, &Mechanism::kind) > 0;

    std::vector<std::size_t> judged;
    for (std::size_t start = 0; start < starts.size() && !endings.empty(); ++start) {
        const auto stands_for_it = [&](std::size_t other) {
            const Puzzle& puzzle = prover.puzzle();
            return puzzle.node_of(starts[other].place) == puzzle.node_of(starts[start].place) &&
                   (!has_lifts || goals.stranded.contains(other));
        };
        if (starts[start].spawn.empty() || std::ranges::any_of(judged, stands_for_it)) continue;
        judged.push_back(start);

        std::optional<Failure> failure;
        const auto may_be_reached = [&](Token ending) {
            if (prover.way_to_goal(start, ending) || prover.has_given_up()) return true;
            if (ending == endings.front()) failure = prover.last_failure();
            return false;
        };
        if (std::ranges::none_of(endings, may_be_reached)) goals.stranded[start] = failure;
    }
}

} // namespace

std::optional<Played> playtest(const Assembly& assembly, const Pack& pack, unsigned threads,
                               const Progress& progress, Diagnostics& out) {
    Stage stage(assembly, pack, assembly.play);
    Search search(stage, usual_height_of(assembly, stage.frame), threads);
    const std::vector<Start> starts = add_starts(assembly, search, out);
    if (starts.empty()) return std::nullopt;
    add_links(assembly, search, out);

    Explorer explorer(search, progress);
    explorer.explore();
    if (search.atlas.excess()) {
        report_too_large(assembly, search, out);
        return std::nullopt;
    }

    Played played;
    Prover prover(search, explorer, starts, assembly.play.links);
    Goals goals = prove_goals(prover, starts, played.summary.routes);
    prove_each_spawn(stage, prover, starts, goals);
    played.summary.goals =
        static_cast<std::uint32_t>(std::ranges::count_if(stage.things, &Thing::is_goal));

    Survey survey(assembly, pack, search, prover, starts, threads, out);
    find_falls(survey);
    const std::vector<bool> trapped = find_traps(survey, goals);
    find_soft_locks(survey, goals);
    find_cracks(survey);
    find_ghost_walls(survey, find_ghost_floors(survey));
    find_unreached(survey, goals);
    played.summary.floor_reached = share_of_floor_reached(survey);
    played.reach = draw_reach_map(survey, trapped);
    return played;
}

} // namespace levelcook
