#pragma once

// The exact half of a ray cast. The kernels only propose triangles; this decides, in doubles, and
// is the same code on every processor.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/platform/processor.hpp"
#include "runtime-loader/src/collision/search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <optional>

namespace levelpack::detail {

/// Where a line that misses a triangle passes within `tolerance` of an edge, as a multiple of
/// `direction`. The corners are relative to the line's origin.
std::optional<double> passes_edge(const Triangled& corners, Vec3d direction, double tolerance);

/// Keeps the best hit among the triangles that it is shown. Hits are ordered by their rank, which
/// is their distance, plus a penalty for one that only passes close to its triangle.
class RaySearch : public Search {
public:
    enum class Wanted : bool { nearest, any };

    LEVELPACK_INLINE RaySearch(const Scope& searched, const Ray& ray, Filter filter, Wanted wanted)
        : Search(searched, ray.max_distance, ray.mask, filter), origin(ray.origin),
          max_distance_(ray.max_distance), wanted_(wanted) {
        const Vec3d given = ray.direction.as<double>();
        exact_direction_ = given * (1 / length(given));
        direction = exact_direction_.as<float>();

        const bool makes_sense = is_finite(direction) && is_finite(origin) && goes_on();
        if (!makes_sense) {
            max_distance_ = kOver;
            limit = kOver;
        }
    }

    Vec3 origin;
    Vec3 direction; ///< A unit vector.

    LEVELPACK_INLINE void consider(const PlacedLeaf& at, unsigned index) {
        const Vec3d from = origin.as<double>();
        const Vec3d along = exact_direction_;
        const Triangled world = at.triangle(index);

        // Cramer's rule on along * distance = a + ab * u + ac * v, with the origin at the ray's.
        const Vec3d a = world[0] - from;
        const Vec3d ab = world[1] - world[0];
        const Vec3d ac = world[2] - world[0];
        const Vec3d normal = cross(ab, ac);
        const Vec3d lever = cross(a, along);
        const double facing = dot(normal, along);
        const double scale = 1 / facing;
        const double u = dot(lever, ac) * scale;
        const double v = -dot(lever, ab) * scale;
        double distance = dot(normal, a) * scale;

        const bool shows_a_face = facing * facing > kEdgeOnSineSquared * dot(normal, normal);
        if (!shows_a_face) return;

        double rank = distance;
        const bool passes_through = std::min(std::min(u, v), 1 - u - v) >= 0;
        if (passes_through) {
            if (!may_be_best(distance, rank)) return;
            if (!accepts(at)) return;
        } else {
            if (!accepts(at)) return;
            const double tolerance = seam_tolerance(at);
            const auto at_seam =
                passes_edge({a, world[1] - from, world[2] - from}, along, tolerance);
            if (!at_seam) return;

            distance = *at_seam;
            rank = distance + kSeamPenalty * tolerance;
            if (!may_be_best(distance, rank)) return;
        }

        keep(id_of(at, index), distance, rank, normal);
    }

    /// With an accepted capsule that the game has added.
    void visit_capsule(const Capsule& capsule);

    [[nodiscard]] bool found() const { return found_ && !failed; }

    [[nodiscard]] LEVELPACK_INLINE std::optional<RayHit> result() const {
        if (!found()) return std::nullopt;

        // Made whole, since to clear a hit first and then fill it costs a few percent of a ray.
        const Names names = names_of(id_);
        const Vec3 point = (origin.as<double>() + exact_direction_ * distance_).as<float>();
        const auto distance = static_cast<float>(distance_ + 0.0); // adding zero turns -0 into 0
        const Vec3 normal = (normal_ * (1 / length(normal_))).as<float>();
        const bool front_face = dot(normal_, exact_direction_) < 0;
        return RayHit{{id_.object, id_.triangle, names.object, names.surface, point},
                      distance,
                      normal,
                      front_face};
    }

private:
    /// The squared sine of the angle between a ray and a triangle's plane, at or under which the
    /// distance would be mostly rounding error. Such a triangle is left to its neighbours.
    static constexpr double kEdgeOnSineSquared = 1e-20;
    /// In seam tolerances. A hit at a seam ranks this much farther away, so that a true hit just
    /// beside it wins.
    static constexpr double kSeamPenalty = 4;

    /// Compares floats, so that hits which a caller could not tell apart are a tie.
    [[nodiscard]] bool may_be_best(double distance, double rank) const {
        return distance >= 0 && static_cast<float>(distance) <= max_distance_ &&
               static_cast<float>(rank) <= rank_;
    }

    LEVELPACK_INLINE void keep(const TriangleId& id, double distance, double rank, Vec3d normal) {
        const bool is_tie = found_ && static_cast<float>(rank) == rank_;
        if (is_tie && !(id < id_)) return;

        found_ = true;
        // Number by number, since GCC would copy the whole by way of memory, and wait for that.
        id_.object.collider = id.object.collider;
        id_.object.instance = id.object.instance;
        id_.object.pack = id.object.pack;
        id_.object.body = id.object.body;
        id_.triangle = id.triangle;
        id_.site = id.site;
        rank_ = static_cast<float>(rank);
        distance_ = distance;
        normal_ = normal;
        limit = wanted_ == Wanted::any ? kOver : std::min(rank_, max_distance_);
    }

    Vec3d exact_direction_;
    Vec3d normal_; ///< Of the best hit, and of any length.
    double distance_ = 0;
    float max_distance_;
    float rank_ = kUnlimited;
    TriangleId id_;
    Wanted wanted_;
    bool found_ = false;
};

} // namespace levelpack::detail
