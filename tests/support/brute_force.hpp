#pragma once

// What each query should find, by trying every triangle. It shares no geometry code with the
// runtime's queries.

#include "runtime-loader/format/geometry.hpp"
#include "tests/support/triangle_meshes.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace support::brute_force {

using levelpack::Triangled;
using levelpack::Vec3d;

/// A triangle in world space, with the mask of its object.
struct Solid {
    Triangled corners;
    std::uint32_t mask = 0;
};

/// As a multiple of `direction`, and infinite for a miss. It is Cramer's rule on
/// origin + distance * direction = a + u * (b - a) + v * (c - a).
inline double ray_distance(Vec3d origin, Vec3d direction, const Triangled& triangle) {
    const auto volume = [](Vec3d x, Vec3d y, Vec3d z) { return dot(x, cross(y, z)); };
    const Vec3d ab = triangle[1] - triangle[0];
    const Vec3d ac = triangle[2] - triangle[0];
    const Vec3d offset = origin - triangle[0];

    const double whole = volume(ab, ac, -direction);
    const double u = volume(offset, ac, -direction) / whole;
    const double v = volume(ab, offset, -direction) / whole;
    const double distance = volume(ab, ac, offset) / whole;

    const bool is_inside = u >= 0 && v >= 0 && u + v <= 1;
    return is_inside && distance >= 0 ? distance : INFINITY;
}

struct Hit {
    double distance = 0;
    levelpack::Vec3 normal;
};

inline std::optional<Hit> cast_ray(std::span<const Solid> solids, const levelpack::Ray& ray) {
    const Vec3d direction = normalized(ray.direction.as<double>());
    std::optional<Hit> nearest;
    for (const Solid& solid : solids) {
        if ((solid.mask & ray.mask) == 0) continue;

        const double distance = ray_distance(ray.origin.as<double>(), direction, solid.corners);
        const bool hits = std::isfinite(distance) && distance <= ray.max_distance;
        if (hits && (!nearest || distance < nearest->distance))
            nearest = Hit{distance, normalized(area_normal(solid.corners)).as<float>()};
    }
    return nearest;
}

inline double point_distance(Vec3d point, const Triangled& triangle) {
    const Vec3d normal = normalized(area_normal(triangle));
    double least =
        std::min(ray_distance(point, normal, triangle), ray_distance(point, -normal, triangle));

    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d start = triangle[i];
        const Vec3d edge = triangle[(i + 1) % 3] - start;
        const double along = std::clamp(dot(point - start, edge) / dot(edge, edge), 0.0, 1.0);
        least = std::min(least, length(start + edge * along - point));
    }
    return least;
}

/// The least value of a convex function between 0 and 1, by golden-section search.
template <class Function> double least_value(Function function) {
    constexpr double kGoldenSection = 0.618;
    constexpr int kSteps = 28; // they narrow the interval to about a millionth

    double low = 0;
    double high = 1;
    for (int step = 0; step < kSteps; ++step) {
        const double left = high - kGoldenSection * (high - low);
        const double right = low + kGoldenSection * (high - low);
        if (function(left) < function(right))
            high = right;
        else
            low = left;
    }
    return function((low + high) / 2);
}

/// From the capsule's surface to the nearest triangle. Negative when they overlap.
inline double capsule_gap(std::span<const Solid> solids, const levelpack::Capsule& capsule,
                          std::uint32_t mask) {
    const Vec3d start = capsule.a.as<double>();
    const Vec3d axis = capsule.b.as<double>() - start;

    double least = INFINITY;
    for (const Solid& solid : solids) {
        if ((solid.mask & mask) == 0) continue;
        const bool may_be_nearer = point_distance(start, solid.corners) - length(axis) < least;
        if (!may_be_nearer) continue;

        const auto distance_at = [&](double along) {
            return point_distance(start + axis * along, solid.corners);
        };
        least = std::min(least, least_value(distance_at));
    }
    return least - capsule.radius;
}

/// Whether an edge of the first triangle passes through the second.
inline bool pierces(const Triangled& edges, const Triangled& face) {
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d edge = edges[(i + 1) % 3] - edges[i];
        if (ray_distance(edges[i], edge, face) <= 1) return true;
    }
    return false;
}

/// They meet when an edge of one passes through the other, or the triangle is wholly inside.
inline bool box_meets(const levelpack::Box& box, const Triangled& triangle) {
    const auto on_box = [&](levelpack::Vec3 on_cube) {
        const Vec3d offset = times(on_cube * 2, box.half_extents).as<double>();
        return box.center.as<double>() + rotate(box.rotation, offset);
    };
    static const TriangleMesh cube = cube_mesh();
    for (const auto& [a, b, c] : cube) {
        const Triangled face{on_box(a), on_box(b), on_box(c)};
        if (pierces(triangle, face) || pierces(face, triangle)) return true;
    }

    const levelpack::Quat turn_back{-box.rotation.x, -box.rotation.y, -box.rotation.z,
                                    box.rotation.w};
    const levelpack::Vec3 corner = rotate(turn_back, triangle[0].as<float>() - box.center);
    return levelpack::Bounds{-box.half_extents, box.half_extents}.contains(corner);
}

inline bool box_meets_any(const levelpack::Box& box, std::span<const Solid> solids) {
    return std::ranges::any_of(solids,
                               [&](const Solid& solid) { return box_meets(box, solid.corners); });
}

} // namespace support::brute_force
