// Joins a tile's open ground into regions.

#include "validator/playtest/atlas/height_field.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::uint16_t kNoRegion = 0xFFFF;

class RegionFinder {
public:
    RegionFinder(const HeightField& field, const rcCompactHeightfield& open, Tile& tile)
        : field_(field), open_(open), tile_(tile),
          regions_(static_cast<std::size_t>(open.spanCount), kNoRegion) {}

    void run() {
        constexpr int kEnd = HeightField::kBorder + kTileCells;
        tile_.first_floor.reserve(kCellsInTile + 1);
        for (int y = HeightField::kBorder; y < kEnd; ++y) {
            for (int x = HeightField::kBorder; x < kEnd; ++x) {
                tile_.first_floor.push_back(static_cast<std::uint32_t>(tile_.floors.size()));
                add_floors({x, y});
            }
        }
        tile_.first_floor.push_back(static_cast<std::uint32_t>(tile_.floors.size()));
        if (tile_.floors.empty()) tile_.first_floor.clear();
        tile_.first_floor.shrink_to_fit();
        tile_.floors.shrink_to_fit();
    }

private:
    [[nodiscard]] const rcCompactCell& column_of(Cell local) const {
        return open_.cells[local.x + local.y * HeightField::kSide];
    }

    void add_floors(Cell local) {
        const rcCompactCell& column = column_of(local);
        for (unsigned span = column.index; span < column.index + unsigned{column.count}; ++span) {
            const std::uint16_t level = open_.spans[span].y;
            if (open_.areas[span] == RC_NULL_AREA || !field_.is_own(local, level)) continue;
            if (regions_[span] == kNoRegion && tile_.regions.size() < kNoRegion) flood(local, span);
            if (regions_[span] != kNoRegion) tile_.floors.push_back({level, regions_[span]});
        }
    }

    void flood(Cell start, unsigned first) {
        const auto number = static_cast<std::uint16_t>(tile_.regions.size());
        Tile::Region& region = tile_.regions.emplace_back();
        region.somewhere = field_.point_of(start, open_.spans[first].y);

        regions_[first] = number;
        std::vector<std::pair<Cell, unsigned>> pending{{start, first}};
        while (!pending.empty()) {
            const auto [local, span] = pending.back();
            pending.pop_back();
            const Vec3 point = field_.point_of(local, open_.spans[span].y);
            region.bounds.add(point);
            ++region.cells;

            for (std::uint8_t side = 0; side < std::uint8_t{kSides.size()}; ++side) {
                const Cell next = local + kSides[side];
                const int link = rcGetCon(open_.spans[span], side);
                const unsigned other = column_of(next).index + static_cast<unsigned>(link);
                const bool is_open = link != RC_NOT_CONNECTED && open_.areas[other] != RC_NULL_AREA;
                if (!is_open || !field_.is_own(next, open_.spans[other].y)) {
                    region.exits.push_back({field_.corner + local, point.z, side, is_open});
                } else if (regions_[other] == kNoRegion) {
                    regions_[other] = number;
                    pending.emplace_back(next, other);
                }
            }
        }
    }

    const HeightField& field_;
    const rcCompactHeightfield& open_;
    Tile& tile_;
    std::vector<std::uint16_t> regions_; ///< Of each span.
};

} // namespace

void find_regions(const HeightField& field, const rcCompactHeightfield& open, Tile& tile) {
    RegionFinder(field, open, tile).run();
}

} // namespace levelcook
