#pragma once

// Detour follows every count and index in a tile without a look.

#include <levelpack/math.hpp>

#include <cstddef>
#include <span>
#include <string_view>

namespace levelpack::navigation {

/// Tiles along each side of the grid.
inline constexpr int kMostTilesAcross = 2048;

struct TileGrid {
    Vec3 origin;
    float tile_size = 0; ///< Metres.

    [[nodiscard]] bool is_sound() const;
};

/// Empty when Detour can be given it; else what is wrong. The bytes may lie anywhere.
std::string_view find_tile_fault(std::span<const std::byte> tile, const TileGrid& grid);

} // namespace levelpack::navigation
