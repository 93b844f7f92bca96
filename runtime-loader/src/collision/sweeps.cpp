#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/collision/capsules.hpp"
#include "runtime-loader/src/collision/distance.hpp"
#include "runtime-loader/src/collision/kernels.hpp"
#include "runtime-loader/src/collision/search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace levelpack {
namespace {

using namespace detail;

/// Metres. A shape may dip this far into a triangle that it passes. More would let it sink visibly;
/// less would let rounding in the game's own floats snag it on a floor's inner edges.
constexpr double kGraze = 5e-4;
/// In seam tolerances, added to that: rounding may have raised this triangle, and lowered the one
/// that the shape rests on.
constexpr double kGrazeSeams = 2;
/// Metres of gap lost for each metre moved. A contact at 30 degrees or more is never a graze, which
/// spares most contacts a second search.
constexpr double kSteepestGraze = 0.5;
/// Metres of gap lost for each metre moved. Less is rounding: the shape slides past, or is leaving.
constexpr double kLeastClosing = 1e-9;
/// Metres. A sweep stops this close to the true contact, on the free side.
constexpr double kSweepPrecision = 1e-7;
/// Newton's method needs a few steps. At a tangent it only halves the way that is left, and this
/// many halvings bring any distance in a level under the precision.
constexpr int kMostNewtonSteps = 48;

/// Where a moving capsule first touches a triangle.
struct Approach {
    double distance = 0;
    double closing = 0; ///< The gap lost for each metre moved.
    Vec3d point{};
    Vec3d normal{};
    bool started_inside = false;
};

class CapsuleSweep final : public VolumeSearch {
public:
    CapsuleSweep(const Scope& searched, const Capsule& capsule, const Motion& motion, Filter filter)
        : VolumeSearch(searched, motion.max_distance, motion.mask, filter),
          a_(capsule.a.as<double>()), b_(capsule.b.as<double>()),
          along_(normalized(motion.direction.as<double>())), radius_(capsule.radius),
          reach_(motion.max_distance) {
        enclose(capsule);
        direction = along_.as<float>();

        const bool has_direction = dot(along_, along_) > 0.5; // it is 1, 0 or not a number
        const bool makes_sense = box_is_finite() && has_direction && radius_ >= 0 && goes_on();
        if (!makes_sense) limit = kOver;
    }

    void visit(const PlacedLeaf& at, unsigned index) override {
        const Triangled triangle = at.triangle(index);
        const std::optional<double> entry = plane_entry(triangle);
        if (!entry) return;

        const std::optional<Approach> contact = advance(triangle, radius_, *entry, reach_);
        if (!contact || only_grazes(triangle, radius_, *contact, seam_tolerance(at))) return;
        keep(*contact, id_of(at, index));
    }

    void visit_capsule(const Capsule& other) override {
        const Triangled axis = axis_of(other);
        const double radius = radius_ + other.radius;
        std::optional<Approach> contact = advance(axis, radius, 0, reach_);
        if (!contact || only_grazes(axis, radius, *contact, 0)) return;

        contact->point += contact->normal * other.radius;
        keep(*contact, id_of_added());
    }

    [[nodiscard]] std::optional<SweepHit> result() const {
        if (!best_ || failed) return std::nullopt;

        SweepHit hit;
        name(hit, id_);
        hit.distance = static_cast<float>(best_->distance);
        hit.point = best_->point.as<float>();
        hit.normal = best_->normal.as<float>();
        hit.started_inside = best_->started_inside;
        return hit;
    }

private:
    void keep(const Approach& contact, const TriangleId& id) {
        const bool is_tie = best_ && contact.distance == best_->distance;
        if (is_tie && !(id < id_)) return;

        best_ = contact;
        id_ = id;
        reach_ = contact.distance;
        limit = static_cast<float>(reach_);
    }

    /// The distance at which the capsule first touches the triangle's plane, if that is within
    /// reach. Most contacts are then found without a step more.
    [[nodiscard]] std::optional<double> plane_entry(const Triangled& triangle) const {
        // Heights and gaps are times the normal's length.
        const Vec3d normal = area_normal(triangle);
        const double scale = length(normal);
        const double height_a = dot(a_ - triangle[0], normal);
        const double height_b = dot(b_ - triangle[0], normal);
        const double gap_above = std::min(height_a, height_b);
        const double gap_below = -std::max(height_a, height_b);
        const double gap = std::max(gap_above, gap_below) - radius_ * scale;

        // Safely more than the gap at which `advance` would stop.
        const bool starts_clear = gap > 2 * kSweepPrecision * scale;
        if (!starts_clear) return 0;

        const double rise = dot(along_, normal);
        const double closing = gap_above > 0 ? -rise : rise;
        const double entry = gap / closing;
        return closing > 0 && entry <= reach_ ? std::optional(entry) : std::nullopt;
    }

    /// Moves a capsule of `radius` on from the distance `from`, until it touches or is past `to`.
    ///
    /// The gap between two convex shapes is a convex function of the distance moved, so Newton's
    /// method closes it from the free side and never oversteps; once the gap stops shrinking it
    /// never will again.
    [[nodiscard]] std::optional<Approach> advance(const Triangled& triangle, double radius,
                                                  double from, double to) const {
        Approach approach{.distance = from};
        for (int step = 0; step < kMostNewtonSteps; ++step) {
            const Vec3d moved = along_ * approach.distance;
            const ClosestPair pair = closest_pair(a_ + moved, b_ + moved, triangle);
            approach.point = pair.on_triangle;

            // An axis that has come to touch the triangle keeps the normal of the step before.
            if (pair.distance > kSweepPrecision)
                approach.normal = (pair.on_segment - pair.on_triangle) / pair.distance;
            else if (step == 0)
                approach.normal = normal_toward(a_, b_, triangle);

            approach.closing = -dot(approach.normal, along_);
            const bool draws_nearer = approach.closing > kLeastClosing;
            if (!draws_nearer) return std::nullopt;

            const double gap = pair.distance - radius;
            approach.started_inside = approach.distance == 0 && gap < -kGraze;
            if (gap <= kSweepPrecision) break;

            approach.distance += gap / approach.closing;
            const bool within_reach = approach.distance <= to;
            if (!within_reach) return std::nullopt;
        }
        return approach;
    }

    /// Whether the capsule would not sink in, however far it went on in this direction. Meeting a
    /// face at a shallow angle is no graze, or a shape could creep through a floor in short steps.
    [[nodiscard]] bool only_grazes(const Triangled& triangle, double radius,
                                   const Approach& contact, double seam) const {
        const double depth = kGraze + kGrazeSeams * seam;
        const bool is_shallow = contact.closing < kSteepestGraze;
        const bool has_core = radius > 2 * depth; // else most of the shape could sink in
        if (!is_shallow || !has_core) return false;

        const double core_radius = radius - depth;
        return !advance(triangle, core_radius, contact.distance, INFINITY);
    }

    Vec3d a_;
    Vec3d b_;
    Vec3d along_; ///< A unit vector.
    double radius_;
    double reach_; ///< `limit`, unrounded.
    std::optional<Approach> best_;
    TriangleId id_;
};

} // namespace

std::optional<SweepHit> Collision::sweep_capsule(const Capsule& capsule, const Motion& motion,
                                                 Filter filter) const noexcept {
    if (scope_ == nullptr) return std::nullopt;

    CapsuleSweep sweep(*scope_, capsule, motion, filter);
    kernels().search_volume(sweep);
    return sweep.result();
}

std::optional<SweepHit> Collision::sweep_sphere(const Sphere& sphere, const Motion& motion,
                                                Filter filter) const noexcept {
    return sweep_capsule({sphere.center, sphere.center, sphere.radius}, motion, filter);
}

} // namespace levelpack
