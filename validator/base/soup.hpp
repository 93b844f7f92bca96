#pragma once

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

namespace levelcook {

/// Collision triangles, wound outward. Equal vertices are one vertex.
struct Soup {
    /// The triangles from `first` to the next run's are of one piece, as the soup's owner numbers
    /// them.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t piece = 0;
    };

    std::vector<levelpack::Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    levelpack::Bounds bounds;
    std::vector<Run> runs{}; ///< Empty when all are of piece 0.

    [[nodiscard]] std::uint32_t piece_of(std::size_t triangle) const {
        const auto after = std::ranges::upper_bound(runs, triangle, {}, &Run::first);
        return after == runs.begin() ? 0 : std::prev(after)->piece;
    }

    [[nodiscard]] levelpack::Triangled corners(std::size_t triangle) const {
        const auto [a, b, c] = triangles[triangle];
        return {vertices[a].as<double>(), vertices[b].as<double>(), vertices[c].as<double>()};
    }
};

} // namespace levelcook
