#include "runtime-loader/src/collision/penetration.hpp"

#include "runtime-loader/src/collision/distance.hpp"

namespace levelpack::detail {
namespace {

struct Polygon {
    std::array<Vec3d, 12> corners; // a triangle gains one at most from each of a box's six planes
    std::size_t count = 0;

    void add(Vec3d corner) {
        if (count < corners.size()) corners[count++] = corner;
    }
};

// Sutherland and Hodgman's clip, keeping sign * p[axis] <= limit.
Polygon clip(const Polygon& polygon, std::size_t axis, double sign, double limit) {
    Polygon kept;
    for (std::size_t i = 0; i < polygon.count; ++i) {
        const Vec3d from = polygon.corners[i], to = polygon.corners[(i + 1) % polygon.count];
        const double a = sign * from[axis] - limit, b = sign * to[axis] - limit;
        if (a <= 0) kept.add(from);
        if ((a <= 0) != (b <= 0)) kept.add(from + (to - from) * (a / (a - b)));
    }
    return kept;
}

Vec3d middle_of_part_inside(const Triangled& triangle, Vec3d half) {
    Polygon polygon{{triangle[0], triangle[1], triangle[2]}, 3};
    for (std::size_t axis = 0; axis < 3; ++axis)
        polygon = clip(clip(polygon, axis, 1, half[axis]), axis, -1, half[axis]);
    if (polygon.count == 0) return closest_on_triangle(triangle, {});
    Vec3d total;
    for (std::size_t i = 0; i < polygon.count; ++i)
        total += polygon.corners[i];
    return total / static_cast<double>(polygon.count);
}

} // namespace

std::optional<Penetration> capsule_penetration(Vec3d a, Vec3d b, double radius,
                                               const Triangled& triangle) {
    const ClosestPair pair = closest_pair(a, b, triangle);
    if (!(pair.distance < radius)) return std::nullopt;
    if (pair.distance > 1e-7)
        return Penetration{pair.on_triangle, (pair.on_segment - pair.on_triangle) / pair.distance,
                           radius - pair.distance};

    // The axis itself passes through: leave by the side that holds more of it.
    Vec3d normal = normalized(area_normal(triangle));
    if (dot((a + b) * 0.5 - triangle[0], normal) < 0) normal = -normal;
    return Penetration{pair.on_triangle, normal,
                       radius -
                           std::min(dot(a - triangle[0], normal), dot(b - triangle[0], normal))};
}

// The separating axis test, in the box's own space.
std::optional<Penetration> box_penetration(const Matrix& frame, Vec3d half_extents,
                                           const Triangled& triangle) {
    Triangled local;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d offset = triangle[i] - frame.origin;
        local[i] = {dot(offset, frame.x), dot(offset, frame.y), dot(offset, frame.z)};
    }
    Penetration best{{}, {}, INFINITY};
    const auto overlaps_on = [&](Vec3d axis) {
        const double size = length(axis);
        if (size < 1e-12) return true;
        axis = axis / size;
        const auto [low, high] =
            std::minmax({dot(local[0], axis), dot(local[1], axis), dot(local[2], axis)});
        const double reach = dot(absolute(axis), half_extents);
        const double forward = high + reach, backward = reach - low,
                     depth = std::min(forward, backward);
        if (depth < best.depth - 1e-9) best = {{}, forward <= backward ? axis : -axis, depth};
        return depth > 0;
    };
    if (!overlaps_on(area_normal(local))) return std::nullopt; // first, so that it wins ties
    for (const Vec3d axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
        if (!overlaps_on(axis)) return std::nullopt;
        for (std::size_t i = 0; i < 3; ++i)
            if (!overlaps_on(cross(axis, local[(i + 1) % 3] - local[i]))) return std::nullopt;
    }
    return Penetration{frame.point(middle_of_part_inside(local, half_extents)),
                       frame.direction(best.normal), best.depth};
}

} // namespace levelpack::detail
