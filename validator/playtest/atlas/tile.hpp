#pragma once

// Recast finds the open ground: floor so even, and so far from any wall, edge or mark, that walking
// on it needs no test. Its erosion closes doorways and its cells blur gaps, so everything else is
// left to the runtime's own controller.

#include "validator/playtest/stage/lattice.hpp"
#include "validator/playtest/stage/play_frame.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

inline constexpr int kTileBits = 7;
inline constexpr int kTileCells = 1 << kTileBits;
inline constexpr std::size_t kCellsInTile = std::size_t{kTileCells} * kTileCells;

/// Row by row.
inline std::size_t index_in_tile(Cell cell) {
    constexpr int kWithin = kTileCells - 1;
    const int index = (cell.x & kWithin) + (cell.y & kWithin) * kTileCells;
    return static_cast<std::size_t>(index);
}

/// Cuts space into tiles. They are cut by height too, so that neither a tower nor a stray vertex
/// makes one costly or coarse.
class Tiling {
public:
    /// A tile's middle is at `usual_height`, so that most levels need one layer of them.
    Tiling(const Stage& stage, float usual_height);

    const float level_height; ///< Metres. Recast rounds heights up to a multiple of this.

    [[nodiscard]] std::int32_t layer_of(float height) const;
    [[nodiscard]] LatticeKey key_of(Cell cell, float height) const {
        return {cell.x >> kTileBits, cell.y >> kTileBits, layer_of(height)};
    }
    [[nodiscard]] levelpack::Bounds bounds_of(const LatticeKey& key, int margin_cells = 0) const;

private:
    float cell_;
    float tile_height_;
    float base_;
};

/// What is kept of Recast's work on a tile.
struct Tile {
    struct Floor {
        std::uint16_t level = 0;
        std::uint16_t region = 0;
    };
    /// A side of a cell where its region ends.
    struct Exit {
        Cell cell;
        float height = 0;
        std::uint8_t side = 0;
        bool goes_on = false; ///< The open ground continues in another tile.
    };
    /// Cells that can all be walked between.
    struct Region {
        std::uint32_t cells = 0;
        levelpack::Vec3 somewhere;
        levelpack::Bounds bounds;
        std::vector<Exit> exits;
    };

    float base = 0;
    float level_height = 0;
    std::size_t triangles = 0;
    /// For each cell, and one more. Empty when there are no floors.
    std::vector<std::uint32_t> first_floor;
    std::vector<Floor> floors;
    std::vector<Region> regions;
    /// The cells at which a floor ends above a drop. A jump that leads anywhere passes over one.
    std::vector<levelpack::Vec3> lips;

    [[nodiscard]] std::span<const Floor> floors_at(Cell cell) const;
    [[nodiscard]] float height_of(Floor floor) const {
        return base + static_cast<float>(floor.level) * level_height;
    }
};

/// Mechanisms are left out of it, and no ground near one is open.
Tile make_tile(const Stage& stage, const Tiling& tiling, const LatticeKey& key);

} // namespace levelcook
