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
/// Metres by which flat ground may rise from one cell to the next, and over a whole run.
constexpr float kFlatStep = 0.005F;
constexpr float kFlatRun = 0.05F;

/// A run that reaches the cell before.
struct OpenRun {
    std::size_t index = 0;
    float last_height = 0;
    bool is_flat = false; ///< Two neighbours in it were level.

    [[nodiscard]] bool is_flat_with(float height) const {
        return is_flat || std::abs(last_height - height) < kFlatStep;
    }
};

/// A run is drawn at its top, so flat ground shares none with a step. A slope would take too many.
bool continues(const ReachMap::Run& run, const OpenRun& open, float height) {
    if (open.is_flat_with(height)) return std::abs(run.top - height) < kFlatRun;
    return std::abs(run.height - height) < kLevel;
}

void draw_row(const Survey& survey, const std::vector<bool>& trapped, const Atlas::Sheet& sheet,
              Cell first, ReachMap& map) {
    std::vector<OpenRun> open;
    std::vector<OpenRun> still_open;
    Cell cell = first;
    auto add = [&](PlaceId place, Vec3 feet) {
        if (!survey.is_reached(place)) return;
        const auto state = trapped[survey.puzzle.node_of(place)] ? ReachMap::State::trapped
                                                                 : ReachMap::State::reached;
        const auto has_this_floor = [&](const OpenRun& each) {
            const ReachMap::Run& run = map.runs[each.index];
            return run.state == state && std::abs(run.height - feet.z) < kLevel;
        };
        if (std::ranges::any_of(still_open, has_this_floor)) return;

        const auto known = std::ranges::find_if(open, [&](const OpenRun& each) {
            return map.runs[each.index].state == state &&
                   continues(map.runs[each.index], each, feet.z);
        });
        if (known == open.end()) {
            still_open.push_back({map.runs.size(), feet.z});
            map.runs.push_back({cell.x, cell.y, 0, feet.z, state, feet.z});
        } else {
            still_open.push_back({known->index, feet.z, known->is_flat_with(feet.z)});
        }
        ReachMap::Run& run = map.runs[still_open.back().index];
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

std::vector<FloorPatch> patches_of(const ReachMap& map, const Pack& pack, int rows_as_one) {
    constexpr float kHeightStep = 0.02F; // metres
    const PlayFrame frame(pack, map.cell);
    const auto corner = [&](std::int32_t x, std::int32_t y, float height) {
        return frame.convert(
            Vec3{static_cast<float>(x) * map.cell, static_cast<float>(y) * map.cell, height});
    };

    // A run joins the one like it in the row before.
    using RowEdge = std::tuple<std::int32_t, std::int32_t, std::int32_t, long, ReachMap::State>;
    std::map<RowEdge, std::size_t> patch_ending_at;
    std::vector<FloorPatch> patches;
    for (const ReachMap::Run& run : map.runs) {
        if (run.y % rows_as_one != 0) continue;
        const std::int32_t next_row = run.y + rows_as_one;
        const long storey = std::lround(run.top / kHeightStep);
        const float height = static_cast<float>(storey) * kHeightStep;
        const auto before = patch_ending_at.extract({run.x, run.y, run.length, storey, run.state});
        const std::size_t patch = before ? before.mapped() : patches.size();
        if (!before) {
            patches.push_back({.from = corner(run.x, run.y, height),
                               .is_trap = run.state == ReachMap::State::trapped});
        }
        patches[patch].to = corner(run.x + run.length, next_row, height);
        patch_ending_at[{run.x, next_row, run.length, storey, run.state}] = patch;
    }
    return patches;
}

} // namespace levelcook
