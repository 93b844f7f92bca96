#pragma once

// Placing a collision tree by a matrix. The cooker does it for instances, and a world for bodies.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/tree.hpp"

#include <levelpack/math.hpp>

#include <algorithm>

namespace levelpack::format {

/// Whether queries can go through the matrix's inverse.
inline bool can_place(const Matrix& forward) {
    // The most that a matrix's stretch times its inverse's may be. Rounding errors grow by this
    // factor in the tree's own space, where a float has only seven digits to lose.
    constexpr double kMostDistortion = 1e5;
    // The most that either may stretch by, so that the kernels' products of such numbers stay
    // within a float's range.
    constexpr double kMostStretch = 1e9;

    const Matrix back = inverse(forward);
    if (!is_finite(back.as<float>())) return false;

    const double stretch = largest(transformed_extents(forward, splat(1.0)));
    const double stretch_back = largest(transformed_extents(back, splat(1.0)));
    const bool keeps_precision = stretch * stretch_back < kMostDistortion;
    const bool stays_in_range = stretch < kMostStretch && stretch_back < kMostStretch;
    return keeps_precision && stays_in_range;
}

/// The largest number that goes into placing what lies in `local`, in metres.
inline float magnitude_of_placement(const Transform& transform, const Bounds& local) {
    const Vec3 low = absolute(local.min);
    const Vec3 high = absolute(local.max);
    const Vec3 local_reach{std::max(low.x, high.x), std::max(low.y, high.y),
                           std::max(low.z, high.z)};
    return largest(absolute(transform.origin) + transformed_extents(transform, local_reach));
}

/// Around all that a query may hit of a tree with those bounds.
inline Bounds placed_bounds(const Transform& transform, const Bounds& local) {
    // In seam tolerances: one for its seams, and one for the rounding of the box itself.
    constexpr float kMargin = 2;
    const float margin = kMargin * kSeamTolerance * magnitude_of_placement(transform, local);
    return grown(transformed(transform.as<double>(), local), margin);
}

/// Without its `tree` and `instance`.
inline InstanceLeaf placing_leaf(const Transform& transform, const Bounds& local) {
    const Matrix to_world = transform.as<double>();
    return {.to_local = inverse(to_world).as<float>(),
            .magnitude = magnitude_of_placement(transform, local),
            .mirrored = to_world.determinant() < 0 ? 1U : 0U,
            .to_world = transform};
}

} // namespace levelpack::format
