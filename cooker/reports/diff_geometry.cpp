#include "cooker/reports/diff_geometry.hpp"

#include "cooker/reports/diff_changes.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <fmt/format.h>

#include <cassert>
#include <cmath>
#include <string>

namespace levelcook::diff {

using namespace levelpack;

namespace {

// Differences up to these are put down to rounding.
constexpr float kSameDistance = 5e-4F; // metres
constexpr float kSameScale = 5e-4F;    // between factors of scale
constexpr float kSameTurn = 5e-4F;     // about radians, summed over the three axes
constexpr double kSameArea = 1e-4;     // a share of the area

Vec3 axis_lengths(const Transform& transform) {
    return {length(transform.x), length(transform.y), length(transform.z)};
}

/// The chord between two directions, which for a small turn is its angle.
float turn_between(Vec3 a, Vec3 b) { return length(normalized(a) - normalized(b)); }

void report_any_move(Subject subject, Vec3 shift, Changes& changes) {
    const float distance = length(shift);
    if (distance > kSameDistance)
        changes.moved(subject, fmt::format("{} moved {} m", subject.name, rounded(distance)));
}

} // namespace

ColliderShape shape_of_collider(const Pack& pack, std::size_t index) {
    assert(index < pack.colliders().size());
    const Collider collider = pack.colliders()[index];
    const ObjectId object{.collider = static_cast<std::int32_t>(index)};
    const Vec3d lowest = collider.bounds.min.as<double>();

    double total_area = 0;
    Vec3d moment;
    for (const Triangle& triangle : pack.collision().triangles(object)) {
        const Vec3d a = triangle[0].as<double>() - lowest;
        const Vec3d b = triangle[1].as<double>() - lowest;
        const Vec3d c = triangle[2].as<double>() - lowest;
        const double area = length(area_normal(Triangled{a, b, c}));
        total_area += area;
        moment += (a + b + c) * (area / 3);
    }

    return {
        .triangle_count = collider.triangle_count,
        .bounds = collider.bounds,
        .area = total_area,
        .centroid = moment / total_area,
    };
}

void compare_shapes(Subject subject, const ColliderShape& before, const ColliderShape& after,
                    Changes& changes) {
    if (before.triangle_count != after.triangle_count) {
        const std::string triangles = count_of(after.triangle_count, "triangle");
        changes.changed(subject, fmt::format("{} changed shape, from {} to {}", subject.name,
                                             before.triangle_count, triangles));
        return;
    }

    const bool size_differs = length(after.bounds.size() - before.bounds.size()) > kSameDistance;
    const bool area_differs = std::abs(after.area / before.area - 1) > kSameArea;
    const bool centroid_differs = length(after.centroid - before.centroid) > kSameDistance;
    if (size_differs || area_differs || centroid_differs) {
        changes.changed(subject, fmt::format("{} changed shape, or was turned", subject.name));
        return;
    }

    report_any_move(subject, after.bounds.center() - before.bounds.center(), changes);
}

void compare_placements(Subject subject, const Transform& before, const Transform& after,
                        Changes& changes) {
    report_any_move(subject, after.origin - before.origin, changes);

    const float growth = length(axis_lengths(after) - axis_lengths(before));
    if (growth > kSameScale) changes.changed(subject, fmt::format("{} was resized", subject.name));

    const float turn = turn_between(before.x, after.x) + turn_between(before.y, after.y) +
                       turn_between(before.z, after.z);
    if (turn > kSameTurn) changes.changed(subject, fmt::format("{} was turned", subject.name));
}

} // namespace levelcook::diff
