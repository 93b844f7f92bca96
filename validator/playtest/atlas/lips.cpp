// Finds the cells at which a floor ends above a drop.

#include "validator/playtest/atlas/height_field.hpp"

#include <climits>
#include <cstdint>
#include <cstdlib>

namespace levelcook {

using namespace levelpack;

namespace {

enum class Neighbour : std::uint8_t { floor, wall, slope, drop };

/// Recast's rounding, in its levels.
constexpr int kRoundingLevels = 1;

const rcSpan* column_of(const rcHeightfield& solid, Cell local) {
    return solid.spans[local.x + local.y * HeightField::kSide];
}

Neighbour neighbour_of(const rcSpan& span, const rcSpan* column, int step, int headroom) {
    const auto top = static_cast<int>(span.smax);
    Neighbour found = Neighbour::drop;
    for (const rcSpan* other = column; other != nullptr; other = other->next) {
        const int rise = static_cast<int>(other->smax) - top;
        if (rise < -step) continue;
        if (static_cast<int>(other->smin) - top >= headroom) break;

        if (rise <= step && other->area != RC_NULL_AREA) return Neighbour::floor;
        if (rise > kRoundingLevels) return Neighbour::wall;
        found = Neighbour::slope;
    }
    return found;
}

} // namespace

std::vector<Vec3> find_lips(const HeightField& field, const rcHeightfield& solid) {
    const Stage& stage = field.stage;
    const int step = field.levels_in(std::max(stage.body.step, stage.rise_in_a_cell()));
    const float least_height = stage.body_when(stage.lowest_posture()).height;
    const int headroom = field.levels_in(least_height) - 2 * kRoundingLevels - 1;

    const auto is_lip = [&](const rcSpan& span, Cell local) {
        int downward_sides = 0;
        bool has_wall = false;
        for (const Cell side : kSides) {
            const Neighbour beside =
                neighbour_of(span, column_of(solid, local + side), step, headroom);
            has_wall = has_wall || beside == Neighbour::wall;
            const bool is_downward = beside == Neighbour::drop ||
                                     (beside == Neighbour::slope && span.area != RC_NULL_AREA);
            downward_sides += is_downward ? 1 : 0;
        }
        if (span.area != RC_NULL_AREA) return downward_sides > 0;
        // A round foot can also stand on a ridge, such as the top of a fence that has no thickness.
        return downward_sides >= 2 && !has_wall;
    };

    std::vector<Vec3> lips;
    for (int y = 0; y < HeightField::kSide; ++y) {
        for (int x = 0; x < HeightField::kSide; ++x) {
            for (const rcSpan* span = column_of(solid, {x, y}); span != nullptr;
                 span = span->next) {
                const int room = span->next == nullptr ? INT_MAX
                                                       : static_cast<int>(span->next->smin) -
                                                             static_cast<int>(span->smax);
                if (room >= headroom && field.is_own({x, y}, span->smax) && is_lip(*span, {x, y}))
                    lips.push_back(field.point_of({x, y}, span->smax));
            }
        }
    }
    return lips;
}

} // namespace levelcook
