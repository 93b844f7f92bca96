#pragma once

// The exact half of a ray cast. The kernels only propose triangles; this decides, in doubles, and
// is the same code on every processor.

#include "runtime-loader/src/collision/search.hpp"

namespace levelpack::detail {

/// Where a line that misses a triangle passes within `tolerance` of an edge, as a multiple of
/// `direction`. The corners are relative to the line's origin.
std::optional<double> passes_edge(const Triangled& corners, Vec3d direction, double tolerance);

class RaySearch : public Search {
public:
    LEVELPACK_INLINE RaySearch(const PackData& searched, const Ray& ray, Filter filter,
                               bool any_will_do)
        : Search(searched, ray.max_distance, ray.mask, filter), origin(ray.origin),
          max_distance_(ray.max_distance), any_will_do_(any_will_do) {
        const Vec3d wide = ray.direction.as<double>();
        exact_direction_ = wide * (1 / length(wide));
        direction = exact_direction_.as<float>();
        if (!is_finite(direction) || !is_finite(origin) || !(limit >= 0))
            limit = max_distance_ = -1;
    }

    Vec3 origin, direction;

    LEVELPACK_INLINE void consider(const PlacedLeaf& at, unsigned index) {
        const Vec3d from = origin.as<double>(), along = exact_direction_;
        const Triangled world = at.triangle(index);
        const Vec3d a = world[0] - from, ab = world[1] - world[0], ac = world[2] - world[0];
        const Vec3d normal = cross(ab, ac), lever = cross(a, along);
        const double facing = dot(normal, along), scale = 1 / facing;
        const double u = dot(lever, ac) * scale, v = -dot(lever, ab) * scale;
        double distance = dot(normal, a) * scale;
        // A triangle seen edge on is left to its neighbours.
        if (!(facing * facing > 1e-20 * dot(normal, normal))) return;

        double rank = distance;
        if (std::min(std::min(u, v), 1 - u - v) >= 0) {
            if (!is_better(distance, rank) || !accepts(at)) return;
        } else {
            if (!accepts(at)) return;
            const double tolerance = seam_tolerance(at);
            const auto near = passes_edge({a, world[1] - from, world[2] - from}, along, tolerance);
            if (!near) return;
            distance = *near;
            rank = distance + 4 * tolerance; // a true hit just beside it wins
            if (!is_better(distance, rank)) return;
        }
        const TriangleId id = id_of(at, index);
        if (found_ && static_cast<float>(rank) == rank_ && !(id < id_)) return;
        found_ = true;
        id_ = id;
        rank_ = static_cast<float>(rank);
        distance_ = distance;
        normal_ = normal;
        limit = any_will_do_ ? -1 : std::min(rank_, max_distance_);
    }

    [[nodiscard]] bool found() const { return found_ && !failed; }

    LEVELPACK_INLINE void write(std::optional<RayHit>& out) const {
        if (!found()) return out.reset();
        RayHit& hit = out.emplace();
        name(hit, id_);
        hit.distance = static_cast<float>(distance_ + 0.0);
        hit.point = (origin.as<double>() + exact_direction_ * distance_).as<float>();
        hit.normal = (normal_ * (1 / length(normal_))).as<float>();
        hit.front_face = dot(normal_, exact_direction_) < 0;
    }

private:
    [[nodiscard]] bool is_better(double distance, double rank) const {
        return distance >= 0 && static_cast<float>(distance) <= max_distance_ &&
               static_cast<float>(rank) <= rank_;
    }

    Vec3d exact_direction_, normal_;
    double distance_ = 0;
    float max_distance_;
    float rank_ = kUnlimited;
    TriangleId id_;
    bool any_will_do_;
    bool found_ = false;
};

} // namespace levelpack::detail
