#include "runtime-loader/format/geometry.hpp"

#include <levelpack/character.hpp>

namespace levelpack {
namespace {

/// Metres kept between the body and the level, so that rounding never starts a sweep inside
/// something.
constexpr float kSkin = 0.005F;
/// Metres. The skin may be dented this much, which is less than a sweep passes over.
constexpr float kRounding = 3e-4F;
/// Metres. Less motion than this is none.
constexpr float kStill = 1e-5F;
/// Enough for a corner of three walls.
constexpr int kMaxSlides = 5;

class Mover {
public:
    Mover(const Collision& collision, const Move& move, Filter filter)
        : collision_(collision), body_(move.body), mask_(move.mask), filter_(filter),
          up_(collision.up()),
          min_floor_(static_cast<float>(std::cos(move.body.slope * kRadiansPerDegree)) - 1e-4F) {}

    [[nodiscard]] MoveResult move(Vec3 feet, Vec3 displacement) const {
        const float rise = dot(displacement, up_);
        const Vec3 sideways = displacement - up_ * rise;
        feet = freed(feet);
        const std::optional<SweepHit> stood_on = floor_below(feet, 4 * kSkin);

        MoveResult result = slide(feet, sideways);
        if (result.wall && stood_on && body_.step > 0)
            if (const auto stepped = step_over(feet, sideways, *stood_on))
                if (dot(stepped->feet - result.feet, sideways) > kStill * length(sideways))
                    result = *stepped;

        if (rise > 0) {
            result.hit_ceiling = advance(result.feet, up_ * rise).has_value();
            result.ground.reset();
            return result;
        }
        if (stood_on) { // stay on stairs and slopes that lead down
            Vec3 lower = result.feet;
            if (const auto hit = advance(lower, up_ * -(body_.step + 4 * kSkin));
                hit && is_floor(*hit, lower)) {
                result.feet = lower;
                result.ground = hit;
                return result;
            }
        }
        result.ground = fall(result.feet, -rise);
        if (!result.ground) result.ground = floor_below(result.feet, 2 * kSkin);
        return result;
    }

private:
    [[nodiscard]] Vec3 level(Vec3 v) const { return v - up_ * dot(v, up_); }

    [[nodiscard]] Capsule with_skin(Vec3 feet, float skin) const {
        Capsule capsule = capsule_of(body_, feet, up_);
        capsule.radius += skin;
        return capsule;
    }

    // The skin is freed too, since inside it every edge of the floor would be in the way.
    [[nodiscard]] Vec3 freed(Vec3 feet) const {
        for (int attempt = 0; attempt < kMaxSlides; ++attempt) {
            std::array<Contact, 1> deepest;
            if (collision_.overlap_capsule(with_skin(feet, kSkin - kRounding), deepest, mask_,
                                           filter_) == 0)
                break;
            feet += deepest[0].normal * (deepest[0].depth + kRounding);
        }
        return feet;
    }

    /// Moves until the skin touches something, which it returns. Sweeping the body with its skin on
    /// keeps the gap the same whatever the angle of approach.
    std::optional<SweepHit> advance(Vec3& feet, Vec3 motion) const {
        const float distance = length(motion);
        if (!(distance > kStill)) return std::nullopt;
        auto hit =
            collision_.sweep_capsule(with_skin(feet, kSkin), {motion, distance, mask_}, filter_);
        feet += hit ? motion * (hit->distance / distance) : motion;
        return hit;
    }

    /// On an edge the contact's normal leans toward the body, so the face just beyond the edge
    /// decides.
    [[nodiscard]] bool is_floor(const SweepHit& hit, Vec3 feet) const {
        const float upright = dot(hit.normal, up_);
        if (upright >= min_floor_) return true;
        if (upright < 0.02F) return false;
        const Vec3 beyond = hit.point + normalized(level(hit.point - feet)) * 0.01F;
        const auto face = collision_.cast_ray({beyond + up_ * 0.05F, -up_, 0.1F, mask_}, filter_);
        return face && std::abs(dot(face->normal, up_)) >= min_floor_;
    }

    [[nodiscard]] std::optional<SweepHit> floor_below(Vec3 feet, float reach) const {
        return fall(feet, reach);
    }

    /// Anything steeper than a floor acts as an upright wall, so that pushing against it does not
    /// climb it.
    [[nodiscard]] MoveResult slide(Vec3 feet, Vec3 wanted) const {
        MoveResult result{feet, {}, {}};
        Vec3 motion = wanted, last_wall;
        for (int turn = 0; turn < kMaxSlides; ++turn) {
            const Vec3 before = result.feet;
            const auto hit = advance(result.feet, motion);
            if (!hit) break;
            motion = level(motion - (result.feet - before));
            if (const float upright = dot(hit->normal, up_); upright >= min_floor_ && upright > 0) {
                motion -= up_ * (dot(motion, hit->normal) / upright);
                continue;
            }
            if (!result.wall) result.wall = hit;
            const Vec3 wall = normalized(level(hit->normal));
            motion -= wall * (std::min(dot(motion, wall), 0.0F) * 1.001F);
            if (dot(motion, wanted) <= 0 || dot(motion, last_wall) < 0) break;
            last_wall = wall;
        }
        return result;
    }

    [[nodiscard]] std::optional<MoveResult> step_over(Vec3 feet, Vec3 sideways,
                                                      const SweepHit& stood_on) const {
        Vec3 raised = feet;
        advance(raised, up_ * body_.step);
        MoveResult result = slide(raised, sideways);
        result.ground = advance(result.feet, up_ * -(dot(result.feet - feet, up_) + body_.step));
        // The ledge's own height counts, not the body's: a round foot can hang on an edge well
        // above it.
        if (!result.ground || !is_floor(*result.ground, result.feet) ||
            dot(result.ground->point - stood_on.point, up_) > body_.step + 1e-3F)
            return std::nullopt;
        return result;
    }

    /// Drops by up to `height`, sliding off what is too steep. Returns the floor that stopped it.
    std::optional<SweepHit> fall(Vec3& feet, float height) const {
        Vec3 motion = up_ * -height, last_slope;
        for (int turn = 0; turn < kMaxSlides; ++turn) {
            const Vec3 before = feet;
            auto hit = advance(feet, motion);
            if (!hit || is_floor(*hit, feet)) return hit;
            motion -= feet - before;
            motion -= hit->normal * dot(motion, hit->normal);
            if (dot(motion, last_slope) < 0) { // in a groove: run down it, or rest in it
                const Vec3 groove = normalized(cross(hit->normal, last_slope));
                if (std::abs(dot(groove, up_)) <= std::sqrt(1 - min_floor_ * min_floor_))
                    return hit;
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
    float min_floor_; // the least upward part of a floor's normal
};

} // namespace

Capsule capsule_of(const PlayerBody& body, Vec3 feet, Vec3 up) noexcept {
    return {feet + up * body.radius, feet + up * std::max(body.height - body.radius, body.radius),
            body.radius};
}

MoveResult move_and_slide(const Collision& collision, const Move& move, Filter filter) noexcept {
    if (!is_finite(move.feet) || !is_finite(move.displacement)) return {move.feet, {}, {}};
    return Mover(collision, move, filter).move(move.feet, move.displacement);
}

} // namespace levelpack
