#pragma once

#include "validator/base/route.hpp"

#include <levelpack/pack.hpp>

#include <cstdint>
#include <vector>

namespace levelcook {

/// Where the player can stand, for the map. Coordinates are those of `PlayFrame`: x and y level, z
/// up.
struct ReachMap {
    enum class State : std::uint8_t { reached, trapped };
    /// Cells in a row along x, all at about one height.
    struct Run {
        std::int32_t x = 0;
        std::int32_t y = 0;
        std::int32_t length = 0;
        float height = 0;
        State state = State::reached;
        float top = 0; ///< Of its highest cell.
    };

    float cell = 0; ///< Metres. Cell (x, y) spans from x * cell to (x + 1) * cell.
    std::vector<Run> runs{};
    double area = 0; ///< Square metres.
};

/// The same floor, in the pack's own coordinates. A patch lies at the highest ground under it.
/// For fewer patches, one row of cells can stand for `rows_as_one`.
std::vector<FloorPatch> patches_of(const ReachMap& map, const levelpack::Pack& pack,
                                   int rows_as_one = 1);

} // namespace levelcook
