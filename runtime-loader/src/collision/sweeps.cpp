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
#include <cstddef>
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
/// The least that a part of the unit direction counts as, so that its inverse is finite and no
/// product is 0 times infinity.
constexpr double kLeastSweepDirection = 1e-20;
/// Metres. It stands in for an unlimited sweep, for the same reason.
constexpr double kLongestSweep = 1e30;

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
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double size = std::max(std::abs(along_[axis]), kLeastSweepDirection);
            inverse_[axis] = std::copysign(1 / size, along_[axis]);
        }

        const bool has_direction = dot(along_, along_) > 0.5; // it is 1, 0 or not a number
        const bool makes_sense = box_is_finite() && has_direction && radius_ >= 0 && goes_on();
        if (!makes_sense) limit = kOver;
    }

    void visit(const PlacedLeaf& at, unsigned index) override {
        // Two quick tests pass over most triangles.
        const Triangled triangle = at.triangle(index);
        const std::optional<double> entry = box_entry(triangle);
        if (!entry || clears_plane(triangle)) return;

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

    /// The distance at which the capsule's box meets the triangle's, less a little so that the
    /// capsule is then still clear of it.
    [[nodiscard]] std::optional<double> box_entry(const Triangled& t) const {
        double entry = 0;
        double exit = reach_;

        // On one axis, on which the corners are at p, q and r, and the capsule's ends at a and b.
        const auto slab = [&](double p, double q, double r, double a, double b, double inverse) {
            const double lowest = std::min(p, std::min(q, r));
            const double to_low_side = (lowest - std::max(a, b) - radius_ - kGraze) * inverse;
            const double highest = std::max(p, std::max(q, r));
            const double to_high_side = (highest - std::min(a, b) + radius_ + kGraze) * inverse;
            entry = std::max(entry, std::min(to_low_side, to_high_side));
            exit = std::min(exit, std::max(to_low_side, to_high_side));
        };
        slab(t[0].x, t[1].x, t[2].x, a_.x, b_.x, inverse_.x);
        slab(t[0].y, t[1].y, t[2].y, a_.y, b_.y, inverse_.y);
        slab(t[0].z, t[1].z, t[2].z, a_.z, b_.z, inverse_.z);

        return entry <= exit ? std::optional(entry) : std::nullopt;
    }

    /// Whether the capsule stays on one side of the triangle's plane all the way.
    [[nodiscard]] bool clears_plane(const Triangled& triangle) const {
        // Heights and gaps are times the normal's length, which saves a square root.
        const Vec3d normal = area_normal(triangle);
        const double height_a = dot(a_ - triangle[0], normal);
        const double height_b = dot(b_ - triangle[0], normal);
        const double rise = dot(along_, normal) * std::min(reach_, kLongestSweep);

        const double gap_above = std::min(height_a, height_b) + std::min(rise, 0.0);
        const double gap_below = -std::max(height_a, height_b) - std::max(rise, 0.0);
        const double gap = std::max(gap_above, gap_below);

        // Safely more than the gap at which `advance` would stop.
        const double needed = radius_ + 2 * kSweepPrecision;
        return gap > 0 && gap * gap > needed * needed * dot(normal, normal);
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
    Vec3d along_;   ///< A unit vector.
    Vec3d inverse_; ///< Of `along_`.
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
