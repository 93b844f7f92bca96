#pragma once

#include "runtime-loader/format/geometry.hpp"

#include <optional>

namespace levelpack::detail {

/// Moving the shape by `normal * depth` frees it. `point` is on the triangle.
struct Penetration {
    Vec3d point, normal;
    double depth = 0;
};

std::optional<Penetration> capsule_penetration(Vec3d a, Vec3d b, double radius,
                                               const Triangled& triangle);

/// `frame` is the box's rotation and centre.
std::optional<Penetration> box_penetration(const Matrix& frame, Vec3d half_extents,
                                           const Triangled& triangle);

} // namespace levelpack::detail
