#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/progress.hpp"
#include "validator/level/assembly.hpp"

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
        std::int32_t x = 0, y = 0, length = 0;
        float height = 0;
        State state = State::reached;
    };

    float cell = 0; ///< Metres. Cell (x, y) spans from x * cell to (x + 1) * cell.
    std::vector<Run> runs;
    double area = 0; ///< Square metres.
};

/// Walks the level from its spawn, and reports what would spoil play. The result is the same on any
/// number of threads.
ReachMap playtest(const Assembly& assembly, const levelpack::Pack& pack, unsigned threads,
                  const Progress& progress, Diagnostics& out);

} // namespace levelcook
