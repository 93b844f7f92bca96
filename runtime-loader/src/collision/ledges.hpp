#pragma once

// What a body can stand on and step onto. A round foot touches edges, bevels and risers at any
// angle, so the touch alone cannot say. Rays measure the ledge itself, which makes the answer the
// same at every stride.

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <cstdint>
#include <optional>

namespace levelpack::detail {

class Ledges {
public:
    Ledges(const Collision& collision, const Move& move, Filter filter);

    /// Whether a face, or a contact, with this normal is no steeper than the body's limit.
    [[nodiscard]] bool is_gentle(Vec3 normal) const {
        return upward(normal) >= least_floor_normal_;
    }
    [[nodiscard]] float least_floor_normal() const { return least_floor_normal_; }

    /// Whether the touch holds the body up: a floor, the lip of one, or the riser of a step.
    [[nodiscard]] bool holds(const SweepHit& touch) const;
    /// Whether it is part of a ledge that the body can climb, from feet at that height.
    [[nodiscard]] bool can_climb(const SweepHit& touch, float feet_height) const;

    /// At the bottom of a slope the feet are above a ledge's foot. Whether the touch is part of one
    /// there that is too tall, though it may not be from the feet.
    [[nodiscard]] bool is_too_tall_below_slope(const SweepHit& touch) const;

private:
    [[nodiscard]] float upward(Vec3 v) const { return dot(v, up_); }
    [[nodiscard]] Vec3 away_from(const SweepHit& touch) const;
    [[nodiscard]] bool is_floor(const RayHit& face) const;
    [[nodiscard]] std::optional<RayHit> cast(Vec3 from, Vec3 direction, float length) const;

    /// Metres over the ground that the riser of one step can span.
    [[nodiscard]] float longest_run() const;

    /// How many rays outward from a gentle touch still meet the same gentle surface.
    [[nodiscard]] int rays_on_slope(const SweepHit& touch) const;
    /// Passes over up to `wanted` such rays that lie over the triangle of `face`, and says how
    /// many. `face` becomes the last one's hit.
    int leap_along(RayHit& face, Vec3 outward, int wanted) const;
    /// The floor at the foot of what was touched, if that is within `depth` of it.
    [[nodiscard]] std::optional<RayHit> foot_of(const SweepHit& touch, float depth,
                                                int first_ray = 1) const;
    /// Whether what was touched levels out no higher than `limit`. With `or_peaks`, a ridge will
    /// do.
    [[nodiscard]] bool tops_out(const SweepHit& touch, float limit, bool or_peaks) const;
    [[nodiscard]] bool is_shoulder(const RayHit& face, Vec3 inward, float limit) const;

    const Collision& collision_;
    std::uint32_t mask_;
    Filter filter_;
    Vec3 up_;
    float step_;
    float radius_;
    float slope_; ///< Degrees.
    float least_floor_normal_;
};

} // namespace levelpack::detail
