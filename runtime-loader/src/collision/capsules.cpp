#include "runtime-loader/src/collision/capsules.hpp"

#include "runtime-loader/src/collision/distance.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>

namespace levelpack::detail {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

/// Metres. A point this close to an axis is on it, and has no way out of its own.
constexpr double kOnAxis = 1e-9;

/// A unit vector along the axis; for a sphere, any.
Vec3d along_axis(const Capsule& capsule) {
    const Vec3d axis = capsule.b.as<double>() - capsule.a.as<double>();
    return length(axis) > kOnAxis ? normalized(axis) : Vec3d{0, 0, 1};
}

Vec3d across_axis(const Capsule& capsule) {
    const Vec3d axis = along_axis(capsule);
    return normalized(cross(axis, std::abs(axis.x) < 0.5 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}));
}

/// The distances between which a ray is inside something. The default is none.
struct Stretch {
    double entry = kEndless;
    double exit = -kEndless;

    void join(const Stretch& other) {
        if (other.entry > other.exit) return;
        entry = std::min(entry, other.entry);
        exit = std::max(exit, other.exit);
    }
};

/// While `start + pace * distance` is within `radius` of zero.
Stretch within_radius(Vec3d start, Vec3d pace, double radius) {
    const double pace_squared = dot(pace, pace);
    if (pace_squared == 0)
        return length(start) <= radius ? Stretch{-kEndless, kEndless} : Stretch{};

    const double nearest = -dot(start, pace) / pace_squared;
    const Vec3d miss = start + pace * nearest;
    const double room = radius * radius - dot(miss, miss);
    if (room < 0) return {};
    const double half = std::sqrt(room / pace_squared);
    return {nearest - half, nearest + half};
}

Vec3d clamped_to_box(Vec3d point, Vec3d half_extents) {
    for (std::size_t axis = 0; axis < 3; ++axis)
        point[axis] = std::clamp(point[axis], -half_extents[axis], half_extents[axis]);
    return point;
}

/// The point of a segment that is nearest to a box around the origin. The distance is convex along
/// the segment, so halving finds where it stops falling.
Vec3d nearest_to_box(Vec3d a, Vec3d b, Vec3d half_extents) {
    constexpr int kHalvings = 40;
    for (int step = 0; step < kHalvings; ++step) {
        const Vec3d middle = (a + b) * 0.5;
        const bool still_falls = dot(middle - clamped_to_box(middle, half_extents), b - a) < 0;
        (still_falls ? a : b) = middle;
    }
    return b;
}

} // namespace

Vec3d outward_from(const Capsule& capsule, Vec3d point) {
    const Vec3d away = point - closest_on_triangle(axis_of(capsule), point);
    return length(away) > kOnAxis ? normalized(away) : across_axis(capsule);
}

std::optional<double> ray_meets(const Capsule& capsule, Vec3d origin, Vec3d direction) {
    const Vec3d from_a = origin - capsule.a.as<double>();
    const Vec3d from_b = origin - capsule.b.as<double>();
    Stretch inside = within_radius(from_a, direction, capsule.radius);
    inside.join(within_radius(from_b, direction, capsule.radius));

    // The cylinder between the two spheres.
    const Vec3d axis = along_axis(capsule);
    const Vec3d start_along = axis * dot(from_a, axis);
    const Vec3d pace_along = axis * dot(direction, axis);
    const Vec3d half_axis = (from_a - from_b) * 0.5;
    const Stretch tube =
        within_radius(from_a - start_along, direction - pace_along, capsule.radius);
    const Stretch slab = within_radius(start_along - half_axis, pace_along, length(half_axis));
    inside.join({std::max(tube.entry, slab.entry), std::min(tube.exit, slab.exit)});

    if (!(inside.exit >= 0)) return std::nullopt;
    return inside.entry >= 0 ? inside.entry : inside.exit;
}

std::optional<Penetration> capsule_in_capsule(const Capsule& capsule, const Capsule& other) {
    const ClosestPair pair =
        closest_pair(capsule.a.as<double>(), capsule.b.as<double>(), axis_of(other));
    const double depth = double{capsule.radius} + other.radius - pair.distance;
    if (!(depth > 0)) return std::nullopt;

    const Vec3d normal = outward_from(other, pair.on_segment);
    return Penetration{pair.on_triangle + normal * other.radius, normal, depth};
}

std::optional<Penetration> box_in_capsule(const Matrix& frame, Vec3d half_extents,
                                          const Capsule& other) {
    if (const auto of_axis = box_penetration(frame, half_extents, axis_of(other))) {
        return Penetration{of_axis->point + of_axis->normal * other.radius, of_axis->normal,
                           of_axis->depth + other.radius};
    }

    const Matrix into_box = inverse(frame);
    const Vec3d on_axis = nearest_to_box(into_box.point(other.a.as<double>()),
                                         into_box.point(other.b.as<double>()), half_extents);
    const Vec3d on_box = clamped_to_box(on_axis, half_extents);
    const double depth = other.radius - length(on_box - on_axis);
    if (!(depth > 0)) return std::nullopt;

    const Vec3d normal = outward_from(other, frame.point(on_box));
    return Penetration{frame.point(on_axis) + normal * other.radius, normal, depth};
}

std::vector<Triangle> triangles_of(const Capsule& capsule) {
    constexpr int kSides = 16;
    constexpr int kCapRings = kSides / 4; // from a pole to its equator
    constexpr int kLastRing = 2 * kCapRings + 1;
    constexpr double kStep = 2 * std::numbers::pi / kSides; // radians

    const Vec3d z = along_axis(capsule);
    const Vec3d x = across_axis(capsule);
    const Vec3d y = cross(z, x);
    const auto corner = [&](int ring, int side) {
        const bool is_at_a = ring <= kCapRings;
        const double from_pole = kStep * (is_at_a ? ring : kLastRing - ring);
        const double around = kStep * (side % kSides);
        const Vec3d level = (x * std::cos(around) + y * std::sin(around)) * std::sin(from_pole);
        const Vec3d outward = level + z * (is_at_a ? -std::cos(from_pole) : std::cos(from_pole));
        return (is_at_a ? capsule.a : capsule.b) + (outward * capsule.radius).as<float>();
    };

    std::vector<Triangle> triangles;
    const auto add = [&](const Triangle& triangle) {
        if (area_normal(triangle) != Vec3{}) triangles.push_back(triangle);
    };
    for (int ring = 0; ring < kLastRing; ++ring) {
        for (int side = 0; side < kSides; ++side) {
            add({corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1)});
            add({corner(ring, side), corner(ring + 1, side + 1), corner(ring + 1, side)});
        }
    }
    return triangles;
}

} // namespace levelpack::detail
