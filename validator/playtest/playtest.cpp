#include "validator/playtest/playtest.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/wording.hpp"
#include "validator/playtest/entrances.hpp"
#include "validator/playtest/findings/findings.hpp"
#include "validator/playtest/findings/survey.hpp"
#include "validator/playtest/moves/explorer.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/proof/prover.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

#include <fmt/core.h>

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Where the player starts, or else the middle of the level.
float usual_height_of(const Assembly& assembly, const PlayFrame& frame) {
    if (!assembly.spawns.empty()) return frame.convert(assembly.spawns.front().position).z;
    return frame.bounds.empty() ? 0 : frame.bounds.center().z;
}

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
        why = "there is too much water along walls for it" +
              (object.empty() ? "" : ", in " + quote(object));
        help = "make the zone smaller or shallower";
    }
    out.add(Code::play_too_large, Location{.file = assembly.file}.about(object),
            "the playtest stopped, since " + why, help);
}

/// Each from the first start that reaches it.
Goals prove_goals(Prover& prover, std::span<const Start> starts, std::vector<Route>& routes) {
    Goals goals{prover.tokens.none(), {}, {}};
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

} // namespace

std::optional<Played> playtest(const Assembly& assembly, const Pack& pack, unsigned threads,
                               const Progress& progress, Diagnostics& out) {
    Stage stage(assembly, pack);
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
    const Goals goals = prove_goals(prover, starts, played.summary.routes);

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
