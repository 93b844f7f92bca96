#pragma once

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace levelcook {

/// Collision triangles, wound outward. Equal vertices are one vertex.
struct Soup {
    std::vector<levelpack::Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    levelpack::Bounds bounds;

    [[nodiscard]] levelpack::Triangled corners(std::size_t triangle) const {
        const auto [a, b, c] = triangles[triangle];
        return {vertices[a].as<double>(), vertices[b].as<double>(), vertices[c].as<double>()};
    }
};

} // namespace levelcook
