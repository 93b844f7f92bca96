#include "validator/playtest/findings/reach_map.hpp"

#include "validator/playtest/findings/findings.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <map>
#include <tuple>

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
        if (known == open.end()) map.runs.push_back({cell.x, cell.y, 0, feet.z, state, feet.z});
        ReachMap::Run& run = map.runs[still_open.back()];
        run.length = cell.x - run.x + 1;
        run.top = std::max(run.top, feet.z);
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

std::vector<FloorPatch> patches_of(const ReachMap& map, const Pack& pack) {
    constexpr float kSameHeight = 0.02F; // metres
    const PlayFrame frame(pack, map.cell);
    const auto corner = [&](std::int32_t x, std::int32_t y, float height) {
        return frame.convert(
            Vec3{static_cast<float>(x) * map.cell, static_cast<float>(y) * map.cell, height});
    };

    // A run joins the one like it in the row before.
    using Edge = std::tuple<std::int32_t, std::int32_t, std::int32_t, long, ReachMap::State>;
    std::map<Edge, std::size_t> patch_ending_at;
    std::vector<FloorPatch> patches;
    for (const ReachMap::Run& run : map.runs) {
        const long storey = std::lround(run.top / kSameHeight);
        const float height = static_cast<float>(storey) * kSameHeight;
        const auto before = patch_ending_at.extract({run.x, run.y, run.length, storey, run.state});
        const std::size_t patch = before ? before.mapped() : patches.size();
        if (!before) {
            patches.push_back({.from = corner(run.x, run.y, height),
                               .is_trap = run.state == ReachMap::State::trapped});
        }
        patches[patch].to = corner(run.x + run.length, run.y + 1, height);
        patch_ending_at[{run.x, run.y + 1, run.length, storey, run.state}] = patch;
    }
    return patches;
}

} // namespace levelcook
