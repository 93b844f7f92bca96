#include "runtime-loader/src/collision/penetration.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/collision/distance.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace levelpack::detail {
namespace {

/// Metres. A capsule's axis this close to a triangle touches it: the way from one to the other
/// would be mostly rounding error.
constexpr double kAxisTouches = 1e-7;
/// Metres, or square metres. A shorter cross product is of parallel edges, and has no direction.
constexpr double kShortestSeparatingAxis = 1e-12;
/// Metres. A later axis must be this much shallower to win, so that rounding does not decide ties.
constexpr double kEqualDepths = 1e-9;

struct ClippedPolygon {
    /// A triangle gains one corner at most from each of a box's six planes. The other three are
    /// for rounding, which can leave a polygon not quite convex.
    static constexpr std::size_t kMostCorners = 12;

    std::array<Vec3d, kMostCorners> corners;
    std::size_t count = 0;

    void add(Vec3d corner) {
        if (count == corners.size()) return;
        corners[count] = corner;
        ++count;
    }
};

/// Sutherland and Hodgman's clip, which keeps the part where `sign * point[axis] <= limit`.
ClippedPolygon clip_polygon(const ClippedPolygon& polygon, std::size_t axis, double sign,
                            double limit) {
    ClippedPolygon kept;
    for (std::size_t i = 0; i < polygon.count; ++i) {
        const Vec3d from = polygon.corners[i];
        const Vec3d to = polygon.corners[(i + 1) % polygon.count];
        const double from_beyond = sign * from[axis] - limit;
        const double to_beyond = sign * to[axis] - limit;

        const bool starts_inside = from_beyond <= 0;
        const bool ends_inside = to_beyond <= 0;
        if (starts_inside) kept.add(from);
        if (starts_inside != ends_inside)
            kept.add(from + (to - from) * (from_beyond / (from_beyond - to_beyond)));
    }
    return kept;
}

/// The middle of the part of a triangle that is inside a box around the origin.
Vec3d middle_of_part_inside(const Triangled& triangle, Vec3d half_extents) {
    ClippedPolygon polygon{{triangle[0], triangle[1], triangle[2]}, 3};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const ClippedPolygon below_top = clip_polygon(polygon, axis, 1, half_extents[axis]);
        polygon = clip_polygon(below_top, axis, -1, half_extents[axis]);
    }
    // Rounding may leave nothing of a triangle that barely touches.
    if (polygon.count == 0) return closest_on_triangle(triangle, {});

    Vec3d total;
    for (std::size_t i = 0; i < polygon.count; ++i)
        total += polygon.corners[i];
    return total / static_cast<double>(polygon.count);
}

/// The separating axis test of a triangle and a box around the origin. It keeps the shallowest way
/// out among the axes that it has tried.
struct SeparatingAxes {
    const Triangled& triangle;
    Vec3d half_extents;
    Vec3d normal{};
    double depth = INFINITY;

    bool overlap_on_all() {
        // The triangle's normal is first, so that it wins ties.
        if (!overlap_on(area_normal(triangle))) return false;

        for (const Vec3d box_axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
            if (!overlap_on(box_axis)) return false;
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3d edge = triangle[(i + 1) % 3] - triangle[i];
                if (!overlap_on(cross(box_axis, edge))) return false;
            }
        }
        return true;
    }

    bool overlap_on(Vec3d direction) {
        const double size = length(direction);
        if (size < kShortestSeparatingAxis) return true;

        const Vec3d axis = direction / size;
        const auto [low, high] =
            std::minmax({dot(triangle[0], axis), dot(triangle[1], axis), dot(triangle[2], axis)});
        const double box_reach = dot(absolute(axis), half_extents);

        // How far the box must move, each way along the axis, to be free.
        const double forward = high + box_reach;
        const double backward = box_reach - low;
        const double shorter = std::min(forward, backward);
        if (shorter < depth - kEqualDepths) {
            normal = forward <= backward ? axis : -axis;
            depth = shorter;
        }
        return shorter > 0;
    }
};

} // namespace

std::optional<Penetration> capsule_penetration(Vec3d a, Vec3d b, double radius,
                                               const Triangled& triangle) {
    const ClosestPair pair = closest_pair(a, b, triangle);
    const bool overlaps = pair.distance < radius;
    if (!overlaps) return std::nullopt;

    if (pair.distance > kAxisTouches) {
        const Vec3d away = (pair.on_segment - pair.on_triangle) / pair.distance;
        return Penetration{pair.on_triangle, away, radius - pair.distance};
    }

    // The axis itself passes through, so both of its ends must come out on one side.
    const Vec3d normal = normal_toward(a, b, triangle);
    const double lowest_end = std::min(dot(a - triangle[0], normal), dot(b - triangle[0], normal));
    return Penetration{pair.on_triangle, normal, radius - lowest_end};
}

std::optional<Penetration> box_penetration(const Matrix& frame, Vec3d half_extents,
                                           const Triangled& triangle) {
    Triangled local; // in the box's own space
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d offset = triangle[i] - frame.origin;
        local[i] = {dot(offset, frame.x), dot(offset, frame.y), dot(offset, frame.z)};
    }

    SeparatingAxes axes{local, half_extents};
    if (!axes.overlap_on_all()) return std::nullopt;

    const Vec3d point = middle_of_part_inside(local, half_extents);
    return Penetration{frame.point(point), frame.direction(axes.normal), axes.depth};
}

} // namespace levelpack::detail
