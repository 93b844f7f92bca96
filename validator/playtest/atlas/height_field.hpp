#pragma once

// A tile as Recast has it, while it is being made.

#include "validator/playtest/atlas/tile.hpp"
#include "validator/playtest/stage/lattice.hpp"
#include "validator/playtest/stage/play_frame.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace levelcook {

struct HeightField {
    /// Cells worn off the edge of each floor. Two keep the centre of every cell that is left over a
    /// radius from the edge.
    static constexpr int kErosion = 2;
    /// Cells round the tile, so that its own are eroded as their neighbours are.
    static constexpr int kBorder = kErosion + 2;
    static constexpr int kSide = kTileCells + 2 * kBorder;

    const Stage& stage;
    float level_height;
    levelpack::Bounds box; ///< With the border, and a margin above and below.
    Cell corner;           ///< The cell at (0, 0).
    int lowest_level;      ///< These two bound the tile's own floors.
    int highest_level;

    [[nodiscard]] int levels_in(float metres) const {
        return static_cast<int>(std::ceil(metres / level_height));
    }
    [[nodiscard]] levelpack::Vec3 point_of(Cell local, unsigned level) const {
        return stage.frame.center_of(corner + local,
                                     box.min.z + static_cast<float>(level) * level_height);
    }
    [[nodiscard]] bool is_own(Cell local, unsigned level) const {
        const bool is_within =
            std::min(local.x, local.y) >= kBorder && std::max(local.x, local.y) < kSide - kBorder;
        const auto height = static_cast<int>(level);
        return is_within && height >= lowest_level && height <= highest_level;
    }

    /// Calls `visit(local)` for each of its cells that the box overlaps.
    template <class Visit> void for_each_cell_in(const levelpack::Bounds& area, Visit visit) const {
        const auto local = [&](float value, float origin) {
            const float cells = std::floor((value - origin) / stage.frame.cell);
            return static_cast<int>(std::clamp(cells, 0.0F, float{kSide - 1}));
        };
        for (int y = local(area.min.y, box.min.y); y <= local(area.max.y, box.min.y); ++y)
            for (int x = local(area.min.x, box.min.x); x <= local(area.max.x, box.min.x); ++x)
                visit(Cell{x, y});
    }
};

std::vector<levelpack::Vec3> find_lips(const HeightField& field, const rcHeightfield& solid);

/// Fills in the tile's floors and regions.
void find_regions(const HeightField& field, const rcCompactHeightfield& open, Tile& tile);

} // namespace levelcook
