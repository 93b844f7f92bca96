#pragma once

// Recast finds the open ground: floor so even and so far from any wall or edge that walking on it
// needs no test. Its erosion closes doorways and its cells blur gaps, so everything else is left to
// the runtime's own sweeps.

#include "validator/playtest/play_frame.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

inline constexpr int kTileCells = 128;

inline Cell tile_of(Cell cell) { return {cell.x >> 7, cell.y >> 7}; }
static_assert(kTileCells == 1 << 7);

/// The cell size for a body: any hole that it can fall through then holds a whole cell.
inline float cell_size_for(const levelpack::PlayerBody& body) { return 0.7F * body.radius; }

/// What is kept of one tile.
struct OpenGround {
    struct Floor {
        std::uint16_t level, region;
    };
    /// A side of a cell where its region ends.
    struct Exit {
        Cell cell;
        float height;
        std::uint8_t side;
        bool goes_on; ///< The open ground continues in the next tile.
    };
    /// Cells that can all be walked between.
    struct Region {
        std::uint32_t cells = 0;
        levelpack::Vec3 somewhere;
        std::vector<Exit> exits;
    };

    float base = 0, level_height = 0;
    std::vector<std::uint32_t>
        first_floor; ///< For each cell, row by row, and one more. Empty when there are no floors.
    std::vector<Floor> floors;
    std::vector<Region> regions;

    [[nodiscard]] std::span<const Floor> floors_at(Cell cell) const;
    [[nodiscard]] float height_of(Floor floor) const {
        return base + static_cast<float>(floor.level) * level_height;
    }
};

levelpack::Bounds bounds_of_tile(const PlayFrame& frame, Cell tile, int margin_cells);
OpenGround find_open_ground(const PlayFrame& frame, const levelpack::PlayerBody& body, Cell tile);

} // namespace levelcook
