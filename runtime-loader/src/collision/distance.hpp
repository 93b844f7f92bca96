#pragma once

// Closest points between simple shapes, after Ericson, "Real-Time Collision Detection", chapter 5.

#include "runtime-loader/format/geometry.hpp"

namespace levelpack::detail {

Vec3d closest_on_triangle(const Triangled& triangle, Vec3d point);

struct ClosestPair {
    Vec3d on_segment, on_triangle;
    double distance = 0;
};

ClosestPair closest_pair(Vec3d a, Vec3d b, const Triangled& triangle);

} // namespace levelpack::detail
