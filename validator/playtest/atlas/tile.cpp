#include "validator/playtest/atlas/tile.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/atlas/height_field.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>

#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <new>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr float kLevelsInARadius = 8;
/// Recast counts headroom up to 255 levels.
constexpr float kMostLevelsOfHeadroom = 240;
/// About 30 m for the usual body.
constexpr int kLevelsInATile = 640;
/// Metres that open ground has to spare over the body, so that a bump does not stop it.
constexpr float kSpareHeadroom = 0.2F;

// Recast has Y up.
std::array<float, 3> to_recast(Vec3 v) { return {v.x, v.z, v.y}; }

void require(bool succeeded) {
    if (!succeeded) throw std::bad_alloc(); // Recast has no other way to fail
}

class TileMaker {
public:
    TileMaker(const Stage& stage, const Tiling& tiling, const LatticeKey& key)
        : stage_(stage), field_(field_of(stage, tiling, key)) {}

    Tile run() {
        Tile tile;
        tile.base = field_.box.min.z;
        tile.level_height = field_.level_height;

        const auto stands_still = [&](ObjectId object) {
            return stage_.mechanisms.carrier_of(object) == kNone;
        };
        const PlayFrame& frame = stage_.frame;
        const auto triangles =
            frame.collision.triangles_in(frame.convert(field_.box), frame.mask, stands_still);
        tile.triangles = triangles.size();
        if (triangles.empty()) return tile;

        rasterize(triangles);
        take_out_deadly_floors();
        tile.lips = find_lips(field_, *solid_);
        erode();
        close_round_marks();
        find_regions(field_, *open_, tile);
        return tile;
    }

private:
    static HeightField field_of(const Stage& stage, const Tiling& tiling, const LatticeKey& key) {
        // Room for what is over the highest floor, and for the slope across the border.
        const float slope =
            std::min(stage.rise_in_a_cell(), stage.body.step) * HeightField::kBorder;
        const float wanted = stage.body.height + kSpareHeadroom + stage.body.step + slope;
        const int margin = static_cast<int>(wanted / tiling.level_height) + 2;
        const Vec3 beyond = kUp * (static_cast<float>(margin) * tiling.level_height);

        const Bounds own = tiling.bounds_of(key, HeightField::kBorder);
        return {.stage = stage,
                .level_height = tiling.level_height,
                .box = {own.min - beyond, own.max + beyond},
                .corner = {key[0] * kTileCells - HeightField::kBorder,
                           key[1] * kTileCells - HeightField::kBorder},
                .lowest_level = margin,
                .highest_level = margin + kLevelsInATile - 1};
    }

    // Positions are measured from the tile's corner, so that a far level loses no precision.
    void rasterize(std::span<const Collision::ObjectTriangle> triangles) {
        require(solid_ &&
                rcCreateHeightfield(&context_, *solid_, HeightField::kSide, HeightField::kSide,
                                    to_recast({}).data(), to_recast(field_.box.size()).data(),
                                    stage_.frame.cell, field_.level_height));
        for (const Collision::ObjectTriangle& each : triangles) {
            Triangle corners = stage_.frame.convert(each.corners);
            if (area_normal(corners).z < 0)
                std::swap(corners[1], corners[2]); // both sides are solid
            const unsigned char area = stage_.is_floor(corners) ? RC_WALKABLE_AREA : RC_NULL_AREA;

            const auto corner = [&](std::size_t i) {
                return to_recast(corners[i] - field_.box.min);
            };
            constexpr int kLevelsMerged = 1;
            require(rcRasterizeTriangle(&context_, corner(0).data(), corner(1).data(),
                                        corner(2).data(), area, *solid_, kLevelsMerged));
        }
    }

    // The edge of a pool of lava is then a lip, to be jumped to.
    void take_out_deadly_floors() {
        for (const ThingId id : stage_.things_near(field_.box)) {
            if (!stage_.things[id].kills || stage_.things[id].carrier != kNone) continue;
            const Bounds reach = stage_.reach_of(id);
            field_.for_each_cell_in(reach, [&](Cell local) {
                rcSpan* span = solid_->spans[local.x + local.y * HeightField::kSide];
                for (; span != nullptr; span = span->next) {
                    const Vec3 feet =
                        field_.point_of(local, span->smax) - kUp * field_.level_height;
                    if (reach.contains(feet) && stage_.touches(id, feet)) span->area = RC_NULL_AREA;
                }
            });
        }
    }

    void erode() {
        const int headroom = field_.levels_in(stage_.body.height + kSpareHeadroom);
        const float climb = std::min(stage_.body.step - field_.level_height,
                                     stage_.rise_in_a_cell() + field_.level_height);
        const int climb_levels = std::max(static_cast<int>(climb / field_.level_height), 0);
        require(open_ &&
                rcBuildCompactHeightfield(&context_, headroom, climb_levels, *solid_, *open_));
        require(open_->spanCount == 0 ||
                rcErodeWalkableArea(&context_, HeightField::kErosion, *open_));
    }

    template <class Test> void close_where(const Bounds& box, Test test) {
        field_.for_each_cell_in(box, [&](Cell local) {
            const rcCompactCell& column = open_->cells[local.x + local.y * HeightField::kSide];
            for (unsigned span = column.index; span < column.index + unsigned{column.count};
                 ++span) {
                const Vec3 feet = field_.point_of(local, open_->spans[span].y);
                if (open_->areas[span] != RC_NULL_AREA && box.contains(feet) && test(feet))
                    open_->areas[span] = RC_NULL_AREA;
            }
        });
    }

    /// Whether the body touches a zone on one side of `feet`, and not on another.
    [[nodiscard]] bool is_at_edge_of(ThingId zone, Vec3 feet) const {
        const bool touches = stage_.touches(zone, feet);
        const auto differs = [&](Vec3 offset) {
            return stage_.touches(zone, feet + offset) != touches;
        };
        const auto differs_beside = [&](Cell side) {
            return differs(direction_of(side) * stage_.frame.cell);
        };
        return differs(kUp * -field_.level_height) || std::ranges::any_of(kSides, differs_beside);
    }

    // All of a region is then in a marked zone, or none of it is.
    void close_round_marks() {
        const float margin = 2 * stage_.frame.cell;
        const Bounds surroundings = grown(field_.box, margin + stage_.body.height);
        for (const ThingId id : stage_.things_near(surroundings)) {
            const Thing& thing = stage_.things[id];
            if (!thing.is_marked()) continue;
            const bool has_plain_edge = thing.form != Thing::Form::object && thing.carrier == kNone;
            close_where(grown(stage_.reach_of(id), margin),
                        [&](Vec3 feet) { return !has_plain_edge || is_at_edge_of(id, feet); });
        }

        for (const MechanismId id : stage_.mechanisms.near(surroundings)) {
            for (const Mechanism::Stop& stop : stage_.mechanisms[id].stops) {
                if (stop.bounds.empty()) continue;
                Bounds reach = grown(stop.bounds, stage_.body.radius + margin);
                reach.min.z -= stage_.body.height;
                close_where(reach, [](Vec3 /*feet*/) { return true; });
            }
        }
    }

    const Stage& stage_;
    HeightField field_;
    rcContext context_{false};
    std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> solid_{rcAllocHeightfield(),
                                                                    rcFreeHeightField};
    std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> open_{
        rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
};

} // namespace

Tiling::Tiling(const Stage& stage, float usual_height)
    : level_height(std::max(stage.body.radius / kLevelsInARadius,
                            (stage.body.height + kSpareHeadroom) / kMostLevelsOfHeadroom)),
      cell_(stage.frame.cell), tile_height_(level_height * kLevelsInATile),
      // Half a level off, so that rounding cannot put the usual floor at two levels.
      base_(usual_height - tile_height_ / 2 + level_height / 2) {}

std::int32_t Tiling::layer_of(float height) const {
    return lattice_index(height - base_ + level_height / 2, tile_height_);
}

Bounds Tiling::bounds_of(const LatticeKey& key, int margin_cells) const {
    const auto edge = [&](std::int32_t index, int margin) {
        return static_cast<float>((index * double{kTileCells} + margin) * cell_);
    };
    const float bottom = base_ + static_cast<float>(key[2]) * tile_height_;
    return {
        {edge(key[0], -margin_cells), edge(key[1], -margin_cells), bottom},
        {edge(key[0] + 1, margin_cells), edge(key[1] + 1, margin_cells), bottom + tile_height_}};
}

std::span<const Tile::Floor> Tile::floors_at(Cell cell) const {
    if (floors.empty()) return {};
    const std::size_t index = index_in_tile(cell);
    return std::span(floors).subspan(first_floor[index],
                                     first_floor[index + 1] - first_floor[index]);
}

Tile make_tile(const Stage& stage, const Tiling& tiling, const LatticeKey& key) {
    return TileMaker(stage, tiling, key).run();
}

} // namespace levelcook
