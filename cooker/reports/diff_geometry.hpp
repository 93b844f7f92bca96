#pragma once

// Tells a move from a turn, a new size and a new shape.

#include "cooker/reports/diff_changes.hpp"
#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <cstddef>
#include <cstdint>

namespace levelcook::diff {

/// Enough of a collider to notice a new shape. A move changes only its bounds.
struct ColliderShape {
    std::uint32_t triangle_count = 0;
    levelpack::Bounds bounds;
    double area = 0;           ///< Twice the true one: only ratios of it are used.
    levelpack::Vec3d centroid; ///< Of the surface, from the lowest corner of the bounds.
};

ColliderShape shape_of_collider(const levelpack::Pack& pack, std::size_t index);

void compare_shapes(Subject subject, const ColliderShape& before, const ColliderShape& after,
                    Changes& changes);

void compare_placements(Subject subject, const levelpack::Transform& before,
                        const levelpack::Transform& after, Changes& changes);

} // namespace levelcook::diff
