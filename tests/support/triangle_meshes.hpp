#pragma once

// Simple shapes as lists of triangles, wound outward. The fixed ones fill a unit cube around the
// origin, with Y up.

#include "runtime-loader/format/geometry.hpp"
#include "tests/support/numbers.hpp"

#include <levelpack/math.hpp>

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

namespace support {

using TriangleMesh = std::vector<levelpack::Triangle>;

inline void add_quad(TriangleMesh& mesh, const std::array<levelpack::Vec3, 4>& corners) {
    mesh.push_back({corners[0], corners[1], corners[2]});
    mesh.push_back({corners[0], corners[2], corners[3]});
}

/// A square at y = 0 that faces up.
inline TriangleMesh tile_mesh() {
    TriangleMesh mesh;
    add_quad(mesh, {{{-0.5F, 0, -0.5F}, {-0.5F, 0, 0.5F}, {0.5F, 0, 0.5F}, {0.5F, 0, -0.5F}}});
    return mesh;
}

inline TriangleMesh cube_mesh() {
    TriangleMesh mesh;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const float side : {-0.5F, 0.5F}) {
            // To the middle of a face, and from there to two of its edges.
            levelpack::Vec3 out;
            levelpack::Vec3 u;
            levelpack::Vec3 v;
            out[axis] = side;
            u[(axis + 1) % 3] = side;
            v[(axis + 2) % 3] = 0.5F;
            add_quad(mesh, {out - u - v, out + u - v, out + u + v, out - u + v});
        }
    }
    return mesh;
}

/// It rises toward +z.
inline TriangleMesh ramp_mesh() {
    const levelpack::Vec3 front_left{-0.5F, -0.5F, -0.5F};
    const levelpack::Vec3 front_right{0.5F, -0.5F, -0.5F};
    const levelpack::Vec3 back_left{-0.5F, -0.5F, 0.5F};
    const levelpack::Vec3 back_right{0.5F, -0.5F, 0.5F};
    const levelpack::Vec3 top_left{-0.5F, 0.5F, 0.5F};
    const levelpack::Vec3 top_right{0.5F, 0.5F, 0.5F};

    TriangleMesh mesh{{front_left, back_left, top_left}, {front_right, top_right, back_right}};
    add_quad(mesh, {front_left, front_right, back_right, back_left});
    add_quad(mesh, {back_left, back_right, top_right, top_left});
    add_quad(mesh, {front_left, top_left, top_right, front_right});
    return mesh;
}

/// Each lies within `size` of a point that is within `reach` of the origin, on every axis.
inline TriangleMesh loose_triangles(Random& random, int count, float reach, float size) {
    TriangleMesh mesh(static_cast<std::size_t>(count));
    for (levelpack::Triangle& triangle : mesh) {
        const levelpack::Vec3 center = random.point(reach);
        for (levelpack::Vec3& corner : triangle)
            corner = center + random.point(size);
    }
    return mesh;
}

/// Still wound outward, if the matrix is a mirror.
inline levelpack::Triangled placed_triangle(const levelpack::Triangle& triangle,
                                            const levelpack::Matrix& transform) {
    levelpack::Triangled corners;
    for (std::size_t i = 0; i < 3; ++i)
        corners[i] = transform.point(triangle[i].as<double>());
    if (transform.determinant() < 0) std::swap(corners[1], corners[2]);
    return corners;
}

} // namespace support
