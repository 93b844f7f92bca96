#include "validator/playtest/open_ground.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/play_frame.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Cells worn off the edge of each floor. Two keep the centre of every remaining cell over a radius
/// from the edge.
constexpr int kErosion = 2, kBorder = kErosion + 2, kSide = kTileCells + 2 * kBorder;
constexpr std::uint16_t kNoRegion = 0xFFFF;

// Recast has Y up.
std::array<float, 3> to_recast(Vec3 v) { return {v.x, v.z, v.y}; }

void require(bool succeeded) {
    if (!succeeded) throw std::bad_alloc(); // Recast has no other way to fail
}

using Field = std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)>;

// Heights are measured from `box.min`, and positions too, so that a far level loses no precision.
Field rasterize(const PlayFrame& frame, const PlayerBody& body,
                std::span<const Collision::ObjectTriangle> triangles, const Bounds& box,
                float level_height) {
    rcContext context(false);
    const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> solid(rcAllocHeightfield(),
                                                                         rcFreeHeightField);
    Field field(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    require(solid && field &&
            rcCreateHeightfield(&context, *solid, kSide, kSide, to_recast({}).data(),
                                to_recast(box.size()).data(), frame.cell, level_height));
    const double slope = body.slope * kRadiansPerDegree;
    for (const auto& each : triangles) {
        const Triangle t = frame.convert(each.corners);
        const bool walkable = std::abs(normalized(area_normal(t)).z) >= std::cos(slope);
        require(rcRasterizeTriangle(&context, to_recast(t[0] - box.min).data(),
                                    to_recast(t[1] - box.min).data(),
                                    to_recast(t[2] - box.min).data(),
                                    walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid, 1));
    }
    // Ground under something that a jump could land on is not open, so that jumps are tried from
    // it.
    const int headroom =
        static_cast<int>(std::ceil((std::max(body.height, body.jump) + 0.2F) / level_height));
    const int climb = static_cast<int>(
        std::min<double>(body.step - level_height, frame.cell * std::tan(slope) + level_height) /
        level_height);
    require(rcBuildCompactHeightfield(&context, headroom, std::max(climb, 0), *solid, *field));
    require(field->spanCount == 0 || rcErodeWalkableArea(&context, kErosion, *field));
    return field;
}

class RegionFinder {
public:
    RegionFinder(const PlayFrame& frame, const rcCompactHeightfield& field, Cell tile,
                 OpenGround& ground)
        : frame_(frame), field_(field), ground_(ground),
          corner_{tile.x * kTileCells - kBorder, tile.y * kTileCells - kBorder},
          regions_(static_cast<std::size_t>(field.spanCount), kNoRegion) {}

    void run() {
        for (int y = kBorder; y < kSide - kBorder; ++y) {
            for (int x = kBorder; x < kSide - kBorder; ++x) {
                ground_.first_floor.push_back(static_cast<std::uint32_t>(ground_.floors.size()));
                const rcCompactCell& column = field_.cells[x + y * kSide];
                for (unsigned span = column.index; span < column.index + unsigned{column.count};
                     ++span) {
                    if (field_.areas[span] == RC_NULL_AREA) continue;
                    if (regions_[span] == kNoRegion && ground_.regions.size() < kNoRegion)
                        flood({x, y}, span);
                    if (regions_[span] != kNoRegion)
                        ground_.floors.push_back({field_.spans[span].y, regions_[span]});
                }
            }
        }
        ground_.first_floor.push_back(static_cast<std::uint32_t>(ground_.floors.size()));
        ground_.floors.shrink_to_fit();
    }

private:
    [[nodiscard]] float height_of(unsigned span) const {
        return ground_.height_of({field_.spans[span].y, 0});
    }

    void flood(Cell start, unsigned first) {
        const auto number = regions_[first] = static_cast<std::uint16_t>(ground_.regions.size());
        OpenGround::Region& region = ground_.regions.emplace_back();
        region.somewhere = frame_.center_of(corner_ + start, height_of(first));
        for (std::vector<std::pair<Cell, unsigned>> pending{{start, first}}; !pending.empty();
             ++region.cells) {
            const auto [cell, span] = pending.back();
            pending.pop_back();
            for (std::uint8_t side = 0; side < 4; ++side) {
                const Cell next = cell + kSides[side];
                const int link = rcGetCon(field_.spans[span], side);
                const unsigned other =
                    field_.cells[next.x + next.y * kSide].index + static_cast<unsigned>(link);
                const bool open = link != RC_NOT_CONNECTED && field_.areas[other] != RC_NULL_AREA;
                const bool inside = std::min(next.x, next.y) >= kBorder &&
                                    std::max(next.x, next.y) < kSide - kBorder;
                if (!open || !inside) {
                    region.exits.push_back(
                        {corner_ + cell, height_of(open ? other : span), side, open});
                } else if (regions_[other] == kNoRegion) {
                    regions_[other] = number;
                    pending.emplace_back(next, other);
                }
            }
        }
    }

    const PlayFrame& frame_;
    const rcCompactHeightfield& field_;
    OpenGround& ground_;
    Cell corner_;
    std::vector<std::uint16_t> regions_;
};

} // namespace

std::span<const OpenGround::Floor> OpenGround::floors_at(Cell cell) const {
    if (floors.empty()) return {};
    const int within = (cell.x & (kTileCells - 1)) + (cell.y & (kTileCells - 1)) * kTileCells;
    const auto index = static_cast<std::size_t>(within);
    return std::span(floors).subspan(first_floor[index],
                                     first_floor[index + 1] - first_floor[index]);
}

Bounds bounds_of_tile(const PlayFrame& frame, Cell tile, int margin_cells) {
    const auto edge = [&](std::int32_t index, int margin) {
        return static_cast<float>((index * double{kTileCells} + margin) * frame.cell);
    };
    return {{edge(tile.x, -margin_cells), edge(tile.y, -margin_cells), frame.bounds.min.z},
            {edge(tile.x + 1, margin_cells), edge(tile.y + 1, margin_cells), frame.bounds.max.z}};
}

OpenGround find_open_ground(const PlayFrame& frame, const PlayerBody& body, Cell tile) {
    Bounds box = bounds_of_tile(frame, tile, kBorder), heights;
    const auto triangles = frame.collision.triangles_in(frame.convert(box), frame.mask);
    if (triangles.empty()) return {};
    for (const auto& each : triangles)
        for (const Vec3 corner : each.corners)
            heights.add(frame.convert(corner));
    box.min.z = heights.min.z - 0.1F;
    box.max.z = heights.max.z + 0.1F;

    OpenGround ground;
    ground.base = box.min.z;
    // Recast counts headroom up to 255 levels, and heights up to 8191.
    ground.level_height = std::max(
        {body.radius / 8, (std::max(body.height, body.jump) + 0.2F) / 250, box.size().z / 8000});
    if (ground.level_height > body.radius)
        return {}; // too coarse to trust, so all of this tile is swept
    RegionFinder(frame, *rasterize(frame, body, triangles, box, ground.level_height), tile, ground)
        .run();
    return ground;
}

} // namespace levelcook
