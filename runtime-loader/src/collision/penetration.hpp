#pragma once

// How deep a shape is in one triangle. Each function gives nothing when the two do not overlap.

#include "runtime-loader/format/geometry.hpp"

#include <optional>

namespace levelpack::detail {

/// Moving the shape by `normal * depth` frees it.
struct Penetration {
    Vec3d point; ///< On the triangle.
    Vec3d normal;
    double depth = 0;
};

std::optional<Penetration> capsule_penetration(Vec3d a, Vec3d b, double radius,
                                               const Triangled& triangle);

/// `frame` is the box's rotation and centre.
std::optional<Penetration> box_penetration(const Matrix& frame, Vec3d half_extents,
                                           const Triangled& triangle);

} // namespace levelpack::detail
