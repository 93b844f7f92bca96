#pragma once

// Closest points between simple shapes, after Ericson, "Real-Time Collision Detection", chapter 5.

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>

namespace levelpack::detail {

struct ClosestPair {
    Vec3d on_segment;
    Vec3d on_triangle;
    double distance = 0;
};

/// Between the segment from `a` to `b`, which may be a point, and a triangle.
ClosestPair closest_pair(Vec3d a, Vec3d b, const Triangled& triangle);

Vec3d closest_on_triangle(const Triangled& triangle, Vec3d point);

/// The triangle's unit normal, on the side that holds more of the segment from `a` to `b`. It is
/// the way out for a segment that touches the triangle, whose closest pair has no direction.
inline Vec3d normal_toward(Vec3d a, Vec3d b, const Triangled& triangle) {
    const Vec3d normal = normalized(area_normal(triangle));
    const Vec3d middle = (a + b) * 0.5;
    return dot(middle - triangle[0], normal) < 0 ? -normal : normal;
}

} // namespace levelpack::detail
