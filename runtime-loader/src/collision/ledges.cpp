#include "runtime-loader/src/collision/ledges.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace levelpack::detail {
namespace {

/// Metres added to the body's step, for rounding and for the spacing of the rays on a slope.
constexpr float kStepSlack = 0.01F;
/// Taken from the cosine of the body's slope, so that rounding does not refuse one of just that
/// angle.
constexpr float kSlopeSlack = 1e-4F;
/// The upward part of a normal. A contact with less is at the body's side, and cannot hold it up.
constexpr float kLeastSupport = 0.02F;

/// Metres between the rays: clear of rounding at an edge, yet on a narrow ledge.
constexpr float kRaySpacing = 0.01F;
/// Metres. It bounds the number of rays, for a body whose slope is nearly level.
constexpr float kLongestRun = 1.5F;
/// Metres. A floor no higher than this above a touch holds the body, whatever the drop below.
constexpr float kLip = 0.05F;
/// Metres over the ground in which a rounded edge levels out.
constexpr float kShoulder = 0.15F;
/// As many as it takes to go past that.
constexpr int kRaysOnShoulder = 16;
/// Metres above and below its last point in which a slope is looked for.
constexpr float kSlopeReach = 2 * kRaySpacing;
/// Of the upward part of a normal: more than rounding leaves between two faces of one ramp.
constexpr float kFlatter = 0.01F;

/// Metres down for each metre on. A floor that falls less is level.
constexpr float kLeastFall = 0.005F;

float distance_of_ray(int ray) { return static_cast<float>(ray) * kRaySpacing; }

bool are_of_one_triangle(const Touch& a, const Touch& b) {
    const ObjectId& object_of_a = a;
    const ObjectId& object_of_b = b;
    return object_of_a == object_of_b && a.triangle == b.triangle;
}

} // namespace

Ledges::Ledges(const Collision& collision, const Move& move, Filter filter)
    : collision_(collision), mask_(move.mask), filter_(filter), up_(collision.up()),
      step_(move.body.step), radius_(move.body.radius), slope_(move.body.slope),
      least_floor_normal_(static_cast<float>(std::cos(move.body.slope * kRadiansPerDegree)) -
                          kSlopeSlack) {}

bool Ledges::holds(const SweepHit& touch) const {
    if (is_gentle(touch.normal)) return true;
    if (upward(touch.normal) < kLeastSupport) return false;
    if (tops_out(touch, upward(touch.point) + kLip, /*or_peaks=*/false)) return true;

    const std::optional<RayHit> foot = foot_of(touch, step_);
    return foot && tops_out(touch, upward(foot->point) + step_ + kStepSlack, /*or_peaks=*/true);
}

bool Ledges::can_climb(const SweepHit& touch, float feet_height) const {
    const float rise = upward(touch.point) - feet_height;
    const bool is_from_above = away_from(touch) == Vec3{};
    if (is_from_above) return rise <= step_ + kStepSlack;

    // A wide foot meets an edge gently even when that is higher than a short step.
    int slope_rays = 0;
    if (is_gentle(touch.normal)) {
        if (rise + kLip <= step_) return true;
        slope_rays = rays_on_slope(touch);
        if (slope_rays == kRaysOnShoulder) return true;
    }

    // On a slope or on stairs, the ledge's foot is above the body's.
    const std::optional<RayHit> foot = foot_of(touch, step_, slope_rays + 1);
    const float base = foot ? std::max(upward(foot->point), feet_height) : feet_height;
    return tops_out(touch, base + step_ + kStepSlack, /*or_peaks=*/true);
}

// A gutter before a ledge has a level bottom, and does not count: the body steps over it.
bool Ledges::is_too_tall_below_slope(const SweepHit& touch) const {
    const Vec3 outward = away_from(touch);
    const int slope_rays = is_gentle(touch.normal) ? rays_on_slope(touch) : 0;
    if (outward == Vec3{} || slope_rays == kRaysOnShoulder) return false;

    const std::optional<RayHit> foot = foot_of(touch, step_ + radius_, slope_rays + 1);
    if (!foot) return false;
    const float fall_per_metre = -dot(foot->normal, outward) / upward(foot->normal);
    if (fall_per_metre < kLeastFall) return false;
    return !tops_out(touch, upward(foot->point) + step_ + kStepSlack, /*or_peaks=*/true);
}

Vec3 Ledges::away_from(const SweepHit& touch) const {
    return normalized(touch.normal - up_ * upward(touch.normal));
}

// Both sides of a triangle are solid.
bool Ledges::is_floor(const RayHit& face) const {
    return std::abs(upward(face.normal)) >= least_floor_normal_;
}

std::optional<RayHit> Ledges::cast(Vec3 from, Vec3 direction, float length) const {
    return collision_.cast_ray({from, direction, length, mask_}, filter_);
}

float Ledges::longest_run() const {
    const auto rise_per_metre = static_cast<float>(std::tan(slope_ * kRadiansPerDegree));
    const float rise = std::max(step_ + kStepSlack, kLip);
    const bool is_bounded = rise < kLongestRun * rise_per_metre;
    return (is_bounded ? rise / rise_per_metre : kLongestRun) + 2 * kRaySpacing;
}

int Ledges::rays_on_slope(const SweepHit& touch) const {
    const Vec3 outward = away_from(touch);
    const Vec3 to_next = outward * kRaySpacing + up_ * kSlopeReach;
    Vec3 point = touch.point;
    int rays = 0;
    while (rays < kRaysOnShoulder) {
        std::optional<RayHit> face = cast(point + to_next, -up_, 2 * kSlopeReach);
        if (!face || !is_floor(*face)) break;
        ++rays;
        rays += leap_along(*face, outward, kRaysOnShoulder - rays);
        point = face->point;
    }
    return rays;
}

// A triangle is convex, so it lies under all the rays between two that meet it. What else lies on
// it there is narrower than a shoulder, and is met as a ledge of its own.
int Ledges::leap_along(RayHit& face, Vec3 outward, int wanted) const {
    const float fall_per_metre = dot(face.normal, outward) / upward(face.normal);
    const Vec3 along_face = outward - up_ * fall_per_metre;
    for (int rays = wanted; rays > 1; rays /= 2) {
        const Vec3 from = face.point + along_face * distance_of_ray(rays) + up_ * kSlopeReach;
        const std::optional<RayHit> farther = cast(from, -up_, 2 * kSlopeReach);
        if (!farther || !are_of_one_triangle(*farther, face)) continue;
        face = *farther;
        return rays;
    }
    return 0;
}

std::optional<RayHit> Ledges::foot_of(const SweepHit& touch, float depth, int first_ray) const {
    const Vec3 outward = away_from(touch);
    const Vec3 start = touch.point + up_ * kRaySpacing;
    const float reach = kRaySpacing + depth + kStepSlack;
    const float run = longest_run();
    for (int ray = first_ray; distance_of_ray(ray - first_ray) < run; ++ray) {
        std::optional<RayHit> face = cast(start + outward * distance_of_ray(ray), -up_, reach);
        if (!face) break;
        if (is_floor(*face)) return face;
    }
    return std::nullopt;
}

bool Ledges::tops_out(const SweepHit& touch, float limit, bool or_peaks) const {
    const float headroom = limit - upward(touch.point);
    if (headroom <= 0) return false;

    // A level ray at the limit says how far the rays from above start in the open.
    const Vec3 inward = -away_from(touch);
    const Vec3 start = touch.point + up_ * headroom;
    const float run = longest_run();
    const auto too_high = cast(start - inward * kRaySpacing, inward, run + kRaySpacing);
    const float open_run = too_high ? too_high->distance - kRaySpacing : run;

    for (int ray = 1; distance_of_ray(ray) < open_run; ++ray) {
        const Vec3 from = start + inward * distance_of_ray(ray);
        const auto face = cast(from, -up_, headroom + kRaySpacing);
        if (!face) return or_peaks;
        if (!is_floor(*face)) continue;
        return !or_peaks || !too_high || !is_shoulder(*face, inward, limit);
    }
    return false;
}

// A rounded edge is gentle enough to stand on somewhat below its top, which is what counts.
bool Ledges::is_shoulder(const RayHit& face, Vec3 inward, float limit) const {
    const Vec3 from = face.point + inward * kShoulder + up_ * kShoulder;
    const auto top = cast(from, -up_, kShoulder);
    if (!top || upward(top->point) <= limit) return false;
    return std::abs(upward(top->normal)) > std::abs(upward(face.normal)) + kFlatter;
}

} // namespace levelpack::detail
