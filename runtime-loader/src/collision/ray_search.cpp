#include "runtime-loader/src/collision/ray_search.hpp"

namespace levelpack::detail {

std::optional<double> passes_edge(const Triangled& corners, Vec3d direction, double tolerance) {
    std::optional<double> result;
    double nearest = tolerance * tolerance;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d start = corners[i], edge = corners[(i + 1) % 3] - start;
        // Seen along the line, the line is a point at the origin.
        const Vec3d seen_start = cross(start, direction), seen_edge = cross(edge, direction);
        const double along =
            std::clamp(-dot(seen_start, seen_edge) / dot(seen_edge, seen_edge), 0.0, 1.0);
        const Vec3d gap = seen_start + seen_edge * along;
        if (!(dot(gap, gap) <= nearest)) continue;
        nearest = dot(gap, gap);
        result = dot(start + edge * along, direction);
    }
    return result;
}

} // namespace levelpack::detail
