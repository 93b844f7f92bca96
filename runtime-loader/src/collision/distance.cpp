#include "runtime-loader/src/collision/distance.hpp"

namespace levelpack::detail {
namespace {

double squared(Vec3d v) { return dot(v, v); }

// A fraction from 0 to 1; 0 when it is 0 / 0.
double fraction(double part, double whole) {
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

bool lies_over(const Triangled& t, Vec3d normal, Vec3d point) {
    return dot(cross(t[1] - t[0], point - t[0]), normal) >= 0 &&
           dot(cross(t[2] - t[1], point - t[1]), normal) >= 0 &&
           dot(cross(t[0] - t[2], point - t[2]), normal) >= 0;
}

Vec3d closest_on_segment(Vec3d start, Vec3d edge, Vec3d point) {
    return start + edge * fraction(dot(point - start, edge), squared(edge));
}

// Its `distance` is squared.
ClosestPair between_segments(Vec3d a, Vec3d ab, Vec3d start, Vec3d edge) {
    const Vec3d across = cross(ab, edge);
    const Vec3d first = a + ab * fraction(dot(cross(start - a, edge), across), squared(across));
    const Vec3d on_edge = closest_on_segment(start, edge, first);
    const Vec3d on_segment = closest_on_segment(a, ab, on_edge);
    return {on_segment, on_edge, squared(on_segment - on_edge)};
}

} // namespace

Vec3d closest_on_triangle(const Triangled& triangle, Vec3d point) {
    return closest_pair(point, point, triangle).on_triangle;
}

ClosestPair closest_pair(Vec3d a, Vec3d b, const Triangled& triangle) {
    const Vec3d normal = area_normal(triangle);
    if (const double size = squared(normal); size > 0) {
        // The segment's nearest point to the plane settles it, if that point lies over the
        // triangle.
        const double from = dot(a - triangle[0], normal), to = dot(b - triangle[0], normal);
        const bool crosses = from * to < 0;
        const bool a_is_nearer = std::abs(from) <= std::abs(to);
        const Vec3d nearest = crosses ? a + (b - a) * (from / (from - to)) : a_is_nearer ? a : b;
        if (lies_over(triangle, normal, nearest)) {
            const double height = crosses ? 0 : a_is_nearer ? from : to;
            return {nearest, nearest - normal * (height / size),
                    std::abs(height) / std::sqrt(size)};
        }
    }
    ClosestPair best{{}, {}, INFINITY};
    for (std::size_t i = 0; i < 3; ++i) {
        const ClosestPair pair =
            between_segments(a, b - a, triangle[i], triangle[(i + 1) % 3] - triangle[i]);
        if (pair.distance < best.distance) best = pair;
    }
    // The far end may lie over the triangle, and still be nearer than any edge.
    for (const Vec3d end : {a, b}) {
        const double height = dot(end - triangle[0], normal), size = squared(normal);
        if (height * height < best.distance * size && lies_over(triangle, normal, end))
            best = {end, end - normal * (height / size), height * height / size};
    }
    best.distance = std::sqrt(best.distance);
    return best;
}

} // namespace levelpack::detail
