#include "runtime-loader/src/collision/distance.hpp"
#include "runtime-loader/src/collision/kernels.hpp"

namespace levelpack {
namespace {

using namespace detail;

/// A shape may dip this far into a triangle that it passes, in metres. More would let it sink
/// visibly; less would let rounding in the game's own floats snag it on a floor's inner edges.
constexpr double kGraze = 5e-4;
/// Metres. A sweep stops this close to the true contact, on the free side.
constexpr double kPrecision = 1e-7;

struct Approach {
    double distance = 0;
    double closing = 0; ///< The gap lost for each metre moved.
    Vec3d point, normal;
    bool inside = false;
};

class CapsuleSweep final : public VolumeSearch {
public:
    CapsuleSweep(const PackData& searched, const Capsule& capsule, const Motion& motion,
                 Filter filter)
        : VolumeSearch(searched, motion.max_distance, motion.mask, filter),
          a_(capsule.a.as<double>()), b_(capsule.b.as<double>()),
          along_(normalized(motion.direction.as<double>())), radius_(capsule.radius),
          reach_(motion.max_distance) {
        center = (capsule.a + capsule.b) * 0.5F;
        half_extents = absolute(capsule.b - capsule.a) * 0.5F + splat(capsule.radius);
        direction = along_.as<float>();
        for (std::size_t axis = 0; axis < 3; ++axis)
            inverse_[axis] =
                std::copysign(1 / std::max(std::abs(along_[axis]), 1e-20), along_[axis]);
        if (!is_finite(center) || !is_finite(half_extents) || !(dot(along_, along_) > 0.5) ||
            !(radius_ >= 0) || !(limit >= 0))
            limit = -1;
    }

    void visit(const PlacedLeaf& at) override {
        for (unsigned index = 0; index < at.leaf.header().triangle_count; ++index) {
            const Triangled triangle = at.triangle(index);
            const auto entry = box_entry(triangle);
            if (!entry || clears_plane(triangle)) continue;
            const auto contact = advance(triangle, radius_, *entry, reach_);
            if (!contact || only_grazes(triangle, *contact, at)) continue;
            const TriangleId id = id_of(at, index);
            if (best_ && contact->distance == best_->distance && !(id < id_)) continue;
            best_ = contact;
            id_ = id;
            reach_ = contact->distance;
            limit = static_cast<float>(reach_);
        }
    }

    [[nodiscard]] std::optional<SweepHit> result() const {
        if (!best_ || failed) return std::nullopt;
        SweepHit hit;
        name(hit, id_);
        hit.distance = static_cast<float>(best_->distance);
        hit.point = best_->point.as<float>();
        hit.normal = best_->normal.as<float>();
        hit.started_inside = best_->inside;
        return hit;
    }

private:
    // When the capsule's box meets the triangle's, less a little so that the capsule is then still
    // clear of it.
    [[nodiscard]] std::optional<double> box_entry(const Triangled& t) const {
        double entry = 0, exit = reach_;
        const auto slab = [&](double p, double q, double r, double a, double b, double inverse) {
            const double low =
                (std::min(p, std::min(q, r)) - std::max(a, b) - radius_ - kGraze) * inverse;
            const double high =
                (std::max(p, std::max(q, r)) - std::min(a, b) + radius_ + kGraze) * inverse;
            entry = std::max(entry, std::min(low, high));
            exit = std::min(exit, std::max(low, high));
        };
        slab(t[0].x, t[1].x, t[2].x, a_.x, b_.x, inverse_.x);
        slab(t[0].y, t[1].y, t[2].y, a_.y, b_.y, inverse_.y);
        slab(t[0].z, t[1].z, t[2].z, a_.z, b_.z, inverse_.z);
        return entry <= exit ? std::optional(entry) : std::nullopt;
    }

    [[nodiscard]] bool clears_plane(const Triangled& triangle) const {
        const Vec3d normal = area_normal(triangle);
        const double from = dot(a_ - triangle[0], normal), to = dot(b_ - triangle[0], normal);
        const double travel = dot(along_, normal) * std::min(reach_, 1e30);
        const double gap = std::max(std::min(from, to) + std::min(travel, 0.0),
                                    -std::max(from, to) - std::max(travel, 0.0));
        const double needed = radius_ + 2 * kPrecision;
        return gap > 0 && gap * gap > needed * needed * dot(normal, normal);
    }

    // The gap between two convex shapes is a convex function of the distance moved, so Newton's
    // method closes it from the free side and never oversteps; once the gap stops shrinking it
    // never will again.
    [[nodiscard]] std::optional<Approach> advance(const Triangled& triangle, double radius,
                                                  double from, double to) const {
        Approach now{.distance = from, .point = {}, .normal = {}};
        for (int step = 0; step < 48; ++step) {
            const Vec3d moved = along_ * now.distance;
            const ClosestPair pair = closest_pair(a_ + moved, b_ + moved, triangle);
            now.point = pair.on_triangle;
            if (pair.distance > kPrecision)
                now.normal = (pair.on_segment - pair.on_triangle) / pair.distance;
            else if (step == 0)
                now.normal = side_facing_capsule(triangle);
            now.closing = -dot(now.normal, along_);
            if (!(now.closing > 1e-9)) return std::nullopt;
            const double gap = pair.distance - radius;
            now.inside = now.distance == 0 && gap < -kGraze;
            if (gap <= kPrecision) break;
            now.distance += gap / now.closing;
            if (!(now.distance <= to)) return std::nullopt;
        }
        return now;
    }

    [[nodiscard]] Vec3d side_facing_capsule(const Triangled& triangle) const {
        const Vec3d normal = normalized(area_normal(triangle));
        return dot((a_ + b_) * 0.5 - triangle[0], normal) < 0 ? -normal : normal;
    }

    // However far it went on in this direction, the capsule would not sink in. Meeting a face at a
    // shallow angle is no graze, or a shape could creep through a floor in short steps.
    [[nodiscard]] bool only_grazes(const Triangled& triangle, const Approach& contact,
                                   const PlacedLeaf& at) const {
        const double depth = kGraze + 2 * seam_tolerance(at);
        return contact.closing < 0.5 && radius_ > 2 * depth &&
               !advance(triangle, radius_ - depth, contact.distance, INFINITY);
    }

    Vec3d a_, b_, along_, inverse_;
    double radius_, reach_;
    std::optional<Approach> best_;
    TriangleId id_;
};

} // namespace

std::optional<SweepHit> Collision::sweep_capsule(const Capsule& capsule, const Motion& motion,
                                                 Filter filter) const noexcept {
    if (pack_ == nullptr) return std::nullopt;
    CapsuleSweep sweep(*pack_, capsule, motion, filter);
    kernels().search_volume(sweep);
    return sweep.result();
}

std::optional<SweepHit> Collision::sweep_sphere(const Sphere& sphere, const Motion& motion,
                                                Filter filter) const noexcept {
    return sweep_capsule({sphere.center, sphere.center, sphere.radius}, motion, filter);
}

} // namespace levelpack
