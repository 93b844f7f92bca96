#include "runtime-loader/format/geometry.hpp"

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace levelpack {
namespace {

/// Metres kept between the body and the level, so that rounding never starts a sweep inside
/// something.
constexpr float kSkin = 0.005F;
/// Metres. The skin may be dented this much, which is less than a sweep passes over.
constexpr float kSkinDent = 3e-4F;
/// Metres. Less motion than this is none.
constexpr float kStill = 1e-5F;
/// The most surfaces met in one motion. Enough for a corner of three walls.
constexpr int kMaxSlides = 5;
/// The most pushes out of what the body starts in, which may be such a corner too.
constexpr int kMaxPushes = 5;

/// Metres. A body that starts this close above a floor stands on it, and may step up or down.
constexpr float kStandingGap = 4 * kSkin;
/// Metres. A body whose fall ends this close above a floor has landed on it.
constexpr float kLandingGap = 2 * kSkin;
/// Metres added to the body's step, so that rounding does not refuse one of just that height.
constexpr float kStepSlack = 1e-3F;
/// Taken from the cosine of the body's slope, so that rounding does not refuse one of just that
/// angle.
constexpr float kSlopeSlack = 1e-4F;
/// A factor on the motion that a wall takes away. Just over 1, so that what is left leads away from
/// the wall, and the next sweep does not stop on it again.
constexpr float kWallRebound = 1.001F;

/// The upward part of a normal. A contact with less is at the body's side, and cannot hold it up.
constexpr float kLeastSupport = 0.02F;
/// Metres past an edge at which a ray looks for a floor: clear of rounding, yet on a narrow ledge.
constexpr float kProbeBeyondEdge = 0.01F;
/// Metres above and below the edge that the ray covers: enough, that far in, for any slope that is
/// a floor.
constexpr float kProbeHalfLength = 0.05F;

/// The least upward part of the normal of a floor that the body can stand on.
float least_floor_normal(const PlayerBody& body) {
    return static_cast<float>(std::cos(body.slope * kRadiansPerDegree)) - kSlopeSlack;
}

class Mover {
public:
    Mover(const Collision& collision, const Move& move, Filter filter)
        : collision_(collision), body_(move.body), mask_(move.mask), filter_(filter),
          up_(collision.up()), least_floor_normal_(least_floor_normal(move.body)) {}

    /// Sideways first, then up or down.
    [[nodiscard]] MoveResult move(Vec3 start, Vec3 displacement) const {
        const float rise = upward(displacement);
        const Vec3 feet = freed(start);
        const std::optional<SweepHit> stood_on = floor_below(feet, kStandingGap);

        MoveResult result = walk(feet, horizontal(displacement), stood_on);

        if (rise > 0) {
            const std::optional<SweepHit> ceiling = advance(result.feet, up_ * rise);
            result.hit_ceiling = ceiling.has_value();
            result.ground.reset();
            return result;
        }

        if (stood_on) {
            result.ground = step_down(result.feet);
            if (result.ground) return result;
        }

        result.ground = fall(result.feet, -rise);
        if (!result.ground) result.ground = floor_below(result.feet, kLandingGap);
        return result;
    }

private:
    [[nodiscard]] float upward(Vec3 v) const { return dot(v, up_); }
    [[nodiscard]] Vec3 horizontal(Vec3 v) const { return v - up_ * upward(v); }

    [[nodiscard]] Capsule with_skin(Vec3 feet, float skin) const {
        Capsule capsule = capsule_of(body_, feet, up_);
        capsule.radius += skin;
        return capsule;
    }

    /// Pushes the body out of whatever it is in. The skin is freed too, since inside it every edge
    /// of the floor would be in the way.
    [[nodiscard]] Vec3 freed(Vec3 feet) const {
        for (int attempt = 0; attempt < kMaxPushes; ++attempt) {
            const Capsule dented = with_skin(feet, kSkin - kSkinDent);
            std::array<Contact, 1> deepest;
            const std::size_t count = collision_.overlap_capsule(dented, deepest, mask_, filter_);
            if (count == 0) break;
            feet += deepest[0].normal * (deepest[0].depth + kSkinDent);
        }
        return feet;
    }

    /// Moves until the skin touches something, which it returns. Sweeping the body with its skin on
    /// keeps the gap the same whatever the angle of approach.
    std::optional<SweepHit> advance(Vec3& feet, Vec3 motion) const {
        const float distance = length(motion);
        const bool moves = distance > kStill;
        if (!moves) return std::nullopt;

        std::optional<SweepHit> hit =
            collision_.sweep_capsule(with_skin(feet, kSkin), {motion, distance, mask_}, filter_);
        feet += hit ? motion * (hit->distance / distance) : motion;
        return hit;
    }

    /// Whether the body can stand on what it touches.
    [[nodiscard]] bool is_floor(const SweepHit& hit, Vec3 feet) const {
        const float support = upward(hit.normal);
        if (support >= least_floor_normal_) return true;
        if (support < kLeastSupport) return false;

        // On an edge the contact's normal leans toward the body, so the face just beyond decides.
        const Vec3 outward = normalized(horizontal(hit.point - feet));
        const Vec3 beyond = hit.point + outward * kProbeBeyondEdge;
        const Ray probe{.origin = beyond + up_ * kProbeHalfLength,
                        .direction = -up_,
                        .max_distance = 2 * kProbeHalfLength,
                        .mask = mask_};
        const std::optional<RayHit> face = collision_.cast_ray(probe, filter_);
        return face && std::abs(upward(face->normal)) >= least_floor_normal_;
    }

    /// Where a fall of up to `reach` would land, without making it.
    [[nodiscard]] std::optional<SweepHit> floor_below(Vec3 feet, float reach) const {
        return fall(feet, reach); // moves only our copy of the feet
    }

    /// Slides along what is in the way, or steps over it if that leads farther.
    [[nodiscard]] MoveResult walk(Vec3 feet, Vec3 sideways,
                                  const std::optional<SweepHit>& stood_on) const {
        MoveResult result = slide(feet, sideways);
        const bool may_step = result.wall && stood_on && body_.step > 0;
        if (!may_step) return result;

        const std::optional<MoveResult> stepped = step_over(feet, sideways, *stood_on);
        const bool leads_farther =
            stepped && dot(stepped->feet - result.feet, sideways) > kStill * length(sideways);
        if (leads_farther) result = *stepped;
        return result;
    }

    /// Anything steeper than a floor acts as an upright wall, so that pushing against it does not
    /// climb it.
    [[nodiscard]] MoveResult slide(Vec3 feet, Vec3 wanted) const {
        MoveResult result{.feet = feet};
        Vec3 motion = wanted;
        Vec3 last_wall;
        for (int turn = 0; turn < kMaxSlides; ++turn) {
            const Vec3 before = result.feet;
            const std::optional<SweepHit> hit = advance(result.feet, motion);
            if (!hit) break;
            motion = horizontal(motion - (result.feet - before));

            // Up a slope, the rest of the motion keeps its heading and its speed over the ground.
            const float support = upward(hit->normal);
            if (support >= least_floor_normal_ && support > 0) {
                motion -= up_ * (dot(motion, hit->normal) / support);
                continue;
            }

            if (!result.wall) result.wall = hit;
            const Vec3 wall = normalized(horizontal(hit->normal));
            const float into_wall = std::min(dot(motion, wall), 0.0F);
            motion -= wall * (into_wall * kWallRebound);

            const bool turns_back = dot(motion, wanted) <= 0;
            const bool is_cornered = dot(motion, last_wall) < 0;
            if (turns_back || is_cornered) break;
            last_wall = wall;
        }
        return result;
    }

    /// Goes up by the body's step, across and down again. Nothing if that ends on no floor, or on
    /// too high a one.
    [[nodiscard]] std::optional<MoveResult> step_over(Vec3 feet, Vec3 sideways,
                                                      const SweepHit& stood_on) const {
        Vec3 raised = feet;
        advance(raised, up_ * body_.step);

        MoveResult result = slide(raised, sideways);
        const float drop = upward(result.feet - feet) + body_.step;
        result.ground = advance(result.feet, up_ * -drop);
        if (!result.ground || !is_floor(*result.ground, result.feet)) return std::nullopt;

        // The ledge's own height counts, not the body's: a round foot can hang on an edge well
        // above it.
        const float ledge_height = upward(result.ground->point - stood_on.point);
        if (ledge_height > body_.step + kStepSlack) return std::nullopt;
        return result;
    }

    /// Keeps the body on stairs and slopes that lead down. Moves it only if there is a floor within
    /// a step, which it returns.
    std::optional<SweepHit> step_down(Vec3& feet) const {
        Vec3 lower = feet;
        std::optional<SweepHit> hit = advance(lower, up_ * -(body_.step + kStandingGap));
        if (!hit || !is_floor(*hit, lower)) return std::nullopt;

        feet = lower;
        return hit;
    }

    /// Drops by up to `height`, sliding off what is too steep. Returns the floor that stopped it.
    std::optional<SweepHit> fall(Vec3& feet, float height) const {
        Vec3 motion = up_ * -height;
        Vec3 last_slope;
        for (int turn = 0; turn < kMaxSlides; ++turn) {
            const Vec3 before = feet;
            std::optional<SweepHit> hit = advance(feet, motion);
            if (!hit || is_floor(*hit, feet)) return hit;

            motion -= feet - before;
            motion -= hit->normal * dot(motion, hit->normal);

            // In a groove between two slopes, the body rests or runs down along it.
            const bool is_in_groove = dot(motion, last_slope) < 0;
            if (is_in_groove) {
                const Vec3 groove = normalized(cross(hit->normal, last_slope));
                const float steepest_sine =
                    std::sqrt(1 - least_floor_normal_ * least_floor_normal_);
                if (std::abs(upward(groove)) <= steepest_sine) return hit;
                motion = groove * dot(motion, groove);
            }
            last_slope = hit->normal;
        }
        return std::nullopt;
    }

    const Collision& collision_;
    PlayerBody body_;
    std::uint32_t mask_;
    Filter filter_;
    Vec3 up_;
    float least_floor_normal_;
};

} // namespace

Capsule capsule_of(const PlayerBody& body, Vec3 feet, Vec3 up) noexcept {
    // A body that is wider than it is tall is a sphere.
    const float top_center = std::max(body.height - body.radius, body.radius);
    return {feet + up * body.radius, feet + up * top_center, body.radius};
}

MoveResult move_and_slide(const Collision& collision, const Move& move, Filter filter) noexcept {
    if (!is_finite(move.feet) || !is_finite(move.displacement)) return {.feet = move.feet};
    return Mover(collision, move, filter).move(move.feet, move.displacement);
}

} // namespace levelpack
