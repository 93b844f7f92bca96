#include "runtime-loader/src/collision/distance.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>

#include <bit>
#include <cmath>
#include <cstddef>

namespace levelpack::detail {
namespace {

double length_squared(Vec3d v) { return dot(v, v); }

/// `part / whole`, kept between 0 and 1. It is 0 for 0 / 0.
double clamped_fraction(double part, double whole) {
    if (part <= 0) return 0;
    if (part >= whole) return 1;
    return part / whole;
}

/// A bit for each edge that the point's foot on the triangle's plane is beyond. Edge 0 starts at
/// corner 0.
inline unsigned edges_passed(const Triangled& t, Vec3d normal, Vec3d point) {
    const auto bit_if_beyond = [&](Vec3d start, Vec3d end, unsigned bit) {
        return dot(cross(end - start, point - start), normal) >= 0 ? 0 : bit;
    };
    return bit_if_beyond(t[0], t[1], 0b001) | bit_if_beyond(t[1], t[2], 0b010) |
           bit_if_beyond(t[2], t[0], 0b100);
}

bool lies_over(const Triangled& triangle, Vec3d normal, Vec3d point) {
    return edges_passed(triangle, normal, point) == 0;
}

inline Vec3d closest_on_segment(Vec3d start, Vec3d edge, Vec3d point) {
    return start + edge * clamped_fraction(dot(point - start, edge), length_squared(edge));
}

/// To a point that is beyond the edges in `passed`.
Vec3d closest_on_border(const Triangled& triangle, unsigned passed, Vec3d point) {
    const auto closest_on_edge = [&](int edge) {
        const Vec3d start = triangle[static_cast<std::size_t>(edge)];
        const Vec3d end = triangle[static_cast<std::size_t>(edge == 2 ? 0 : edge + 1)];
        return closest_on_segment(start, end - start, point);
    };
    const Vec3d on_first = closest_on_edge(std::countr_zero(passed));
    if (std::has_single_bit(passed)) return on_first;

    const Vec3d on_last = closest_on_edge(static_cast<int>(std::bit_width(passed)) - 1);
    return length_squared(point - on_first) <= length_squared(point - on_last) ? on_first : on_last;
}

/// Its `distance` is squared.
inline ClosestPair closest_to_edge(Vec3d a, Vec3d ab, Vec3d start, Vec3d edge) {
    // Start where the two lines are closest, then clamp to each segment in turn.
    const Vec3d across = cross(ab, edge);
    const double reach = dot(cross(start - a, edge), across);
    const Vec3d guess = a + ab * clamped_fraction(reach, length_squared(across));

    const Vec3d on_edge = closest_on_segment(start, edge, guess);
    const Vec3d on_segment = closest_on_segment(a, ab, on_edge);
    return {on_segment, on_edge, length_squared(on_segment - on_edge)};
}

/// For a segment whose nearest point to the triangle's plane does not lie over the triangle.
ClosestPair closest_at_edges_or_ends(Vec3d a, Vec3d b, const Triangled& triangle, Vec3d normal) {
    ClosestPair best{{}, {}, INFINITY}; // its distance is squared until the end
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d edge = triangle[(i + 1) % 3] - triangle[i];
        const ClosestPair pair = closest_to_edge(a, b - a, triangle[i], edge);
        if (pair.distance < best.distance) best = pair;
    }

    // The far end may lie over the triangle, and still be nearer than any edge.
    const double normal_squared = length_squared(normal);
    for (const Vec3d end : {a, b}) {
        const double height = dot(end - triangle[0], normal);
        const bool is_nearer = height * height < best.distance * normal_squared;
        if (is_nearer && lies_over(triangle, normal, end)) {
            const Vec3d foot = end - normal * (height / normal_squared);
            best = {end, foot, height * height / normal_squared};
        }
    }

    best.distance = std::sqrt(best.distance);
    return best;
}

struct PointAtHeight {
    Vec3d point;
    double height = 0;
};

/// The point of a segment that is nearest to a plane, given the heights of its ends above it.
PointAtHeight nearest_to_plane(Vec3d a, double height_a, Vec3d b, double height_b) {
    const bool crosses = height_a * height_b < 0;
    if (crosses) return {a + (b - a) * (height_a / (height_a - height_b)), 0};
    if (std::abs(height_a) <= std::abs(height_b)) return {a, height_a};
    return {b, height_b};
}

} // namespace

ClosestPair closest_pair(Vec3d a, Vec3d b, const Triangled& triangle) {
    const Vec3d normal = area_normal(triangle);
    const double normal_squared = length_squared(normal);

    // The segment's nearest point to the plane settles it, if that point lies over the triangle.
    // Heights are times the normal's length.
    if (normal_squared > 0) {
        const double height_a = dot(a - triangle[0], normal);
        const double height_b = dot(b - triangle[0], normal);
        const auto [nearest, height] = nearest_to_plane(a, height_a, b, height_b);
        const unsigned passed = edges_passed(triangle, normal, nearest);
        if (passed == 0) {
            const Vec3d foot = nearest - normal * (height / normal_squared);
            return {nearest, foot, std::abs(height) / std::sqrt(normal_squared)};
        }

        // It does too if the segment leads away from the triangle on both sides of it, as that of
        // a body on the ground does.
        const Vec3d on_border = closest_on_border(triangle, passed, nearest);
        const Vec3d away = nearest - on_border;
        if (dot(a - nearest, away) >= 0 && dot(b - nearest, away) >= 0)
            return {nearest, on_border, length(away)};
    }
    return closest_at_edges_or_ends(a, b, triangle, normal);
}

Vec3d closest_on_triangle(const Triangled& triangle, Vec3d point) {
    return closest_pair(point, point, triangle).on_triangle;
}

} // namespace levelpack::detail
