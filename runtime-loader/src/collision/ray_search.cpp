#include "runtime-loader/src/collision/ray_search.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/collision/capsules.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cstddef>

namespace levelpack::detail {

std::optional<double> passes_edge(const Triangled& corners, Vec3d direction, double tolerance) {
    std::optional<double> distance;
    double least_gap_squared = tolerance * tolerance;

    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d start = corners[i];
        const Vec3d edge = corners[(i + 1) % 3] - start;

        // Seen along the line, the line is a point at the origin.
        const Vec3d seen_start = cross(start, direction);
        const Vec3d seen_edge = cross(edge, direction);
        const double unclamped = -dot(seen_start, seen_edge) / dot(seen_edge, seen_edge);
        const double along_edge = std::clamp(unclamped, 0.0, 1.0);
        const Vec3d gap = seen_start + seen_edge * along_edge;

        const double gap_squared = dot(gap, gap);
        if (gap_squared <= least_gap_squared) {
            least_gap_squared = gap_squared;
            distance = dot(start + edge * along_edge, direction);
        }
    }
    return distance;
}

void RaySearch::visit_capsule(const Capsule& capsule) {
    const Vec3d from = origin.as<double>();
    const std::optional<double> distance = ray_meets(capsule, from, exact_direction_);
    if (!distance || !may_be_best(*distance, *distance)) return;

    const Vec3d normal = outward_from(capsule, from + exact_direction_ * *distance);
    keep(id_of_added(), *distance, *distance, normal);
}

} // namespace levelpack::detail
