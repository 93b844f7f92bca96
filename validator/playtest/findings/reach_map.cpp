#include "validator/playtest/findings/reach_map.hpp"

#include "validator/playtest/findings/findings.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres by which a run's cells may differ from its first in height.
constexpr float kLevel = 0.4F;

void draw_row(const Survey& survey, const std::vector<bool>& trapped, const Atlas::Sheet& sheet,
              Cell first, ReachMap& map) {
    std::vector<std::size_t> open; // the runs that reach the last cell
    std::vector<std::size_t> still_open;
    Cell cell = first;
    auto add = [&](PlaceId place, Vec3 feet) {
        if (!survey.is_reached(place)) return;
        const auto state = trapped[survey.puzzle.node_of(place)] ? ReachMap::State::trapped
                                                                 : ReachMap::State::reached;
        const auto fits = [&](std::size_t run) {
            return map.runs[run].state == state && std::abs(map.runs[run].height - feet.z) < kLevel;
        };
        if (std::ranges::any_of(still_open, fits)) return;

        const auto known = std::ranges::find_if(open, fits);
        still_open.push_back(known != open.end() ? *known : map.runs.size());
        if (known == open.end()) map.runs.push_back({cell.x, cell.y, 0, feet.z, state});
        ReachMap::Run& run = map.runs[still_open.back()];
        run.length = cell.x - run.x + 1;
        map.area += double{map.cell} * map.cell;
    };

    for (; cell.x < first.x + kTileCells; ++cell.x) {
        survey.atlas.for_each_on(sheet, cell, -kUnlimited, kUnlimited, add);
        open.swap(still_open);
        still_open.clear();
    }
}

} // namespace

ReachMap draw_reach_map(const Survey& survey, const std::vector<bool>& trapped) {
    ReachMap map{.cell = survey.frame.cell};
    for (const Atlas::Sheet& sheet : survey.atlas.sheets())
        for (int row = 0; row < kTileCells && !sheet.reached.empty(); ++row)
            draw_row(survey, trapped, sheet,
                     {sheet.key[0] * kTileCells, sheet.key[1] * kTileCells + row}, map);
    return map;
}

} // namespace levelcook
