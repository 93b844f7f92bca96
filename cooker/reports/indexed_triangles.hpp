#pragma once

#include <levelpack/math.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

struct IndexedTriangles {
    std::vector<levelpack::Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// Corners with the same bits become one vertex. Vertices are in the order of their first use.
IndexedTriangles index_triangles(std::span<const levelpack::Triangle> triangles);

} // namespace levelcook
