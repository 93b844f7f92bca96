#include "runtime-loader/src/collision/character.hpp"

#include "runtime-loader/src/collision/ledges.hpp"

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

using detail::kSkin;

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
/// A factor on the motion that a wall takes away. Just over 1, so that what is left leads away from
/// the wall, and the next sweep does not stop on it again.
constexpr float kWallRebound = 1.001F;

/// In radii. A longer stride is walked in parts, so that it meets each stair and dip as a short
/// one.
constexpr float kLongestPart = 0.5F;
/// It bounds the cost of one call.
constexpr float kMostParts = 64;
/// Metres down for each metre on. Beyond a step, the body follows a floor that falls this steeply.
constexpr float kSteepestDescent = 2;
/// Metres. A step up moves at least this far over the edge, or the sweep down would only graze it.
constexpr float kLeastFoothold = 0.002F;
/// The upward part of a normal. A wall with less has not been mounted yet.
constexpr float kUprightWall = 0.1F;

enum class Slopes : std::uint8_t { climbed, are_walls };

class Mover {
public:
    Mover(const Collision& collision, const Move& move, Filter filter)
        : collision_(collision), body_(move.body), mask_(move.mask), filter_(filter),
          up_(collision.up()), ledges_(collision, move, filter) {}

    /// Sideways first, then up or down.
    [[nodiscard]] MoveResult move(Vec3 start, Vec3 displacement) const {
        const float rise = upward(displacement);
        const Vec3 sideways = horizontal(displacement);
        const Vec3 feet = freed(start);
        const bool stands = floor_below(feet, kStandingGap).has_value();

        if (rise > 0) {
            MoveResult result = stands ? walk(feet, sideways) : slide(feet, sideways);
            result.hit_ceiling = advance(result.feet, up_ * rise).has_value();
            result.ground.reset();
            return result;
        }

        MoveResult result = stands ? follow_floor(feet, sideways) : slide(feet, sideways);
        if (!result.ground) result.ground = fall(result.feet, -rise);
        if (!result.ground) result.ground = floor_below(result.feet, kLandingGap);
        return result;
    }

private:
    [[nodiscard]] float upward(Vec3 v) const { return dot(v, up_); }
    [[nodiscard]] Vec3 horizontal(Vec3 v) const { return v - up_ * upward(v); }

    /// The height of a level floor on which the body would stand.
    [[nodiscard]] float sole_of(Vec3 feet) const { return upward(feet) - kSkin; }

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

    /// Where a fall of up to `reach` would land, without making it.
    [[nodiscard]] std::optional<SweepHit> floor_below(Vec3 feet, float reach) const {
        return fall(feet, reach); // moves only our copy of the feet
    }

    /// Walks for as long as there is a floor, and goes through the air from there.
    [[nodiscard]] MoveResult follow_floor(Vec3 feet, Vec3 sideways) const {
        const float wanted_parts = std::ceil(length(sideways) / (kLongestPart * body_.radius));
        const float parts = wanted_parts > 1 ? std::min(wanted_parts, kMostParts) : 1;
        const Vec3 part = sideways / parts;
        const float descent =
            kSteepestDescent * std::min(length(part), kLongestPart * body_.radius);

        MoveResult result{.feet = feet};
        bool stands = true;
        for (auto left = static_cast<int>(parts); left > 0; --left) {
            const Vec3 before = result.feet;
            const MoveResult moved = stands ? walk(before, part) : slide(before, part);
            result.feet = moved.feet;
            if (!result.wall) result.wall = moved.wall;
            if (!stands) continue;

            result.ground = moved.ground;
            if (!result.ground) result.ground = step_down(result.feet, body_.step + descent);
            stands = result.ground.has_value();
            if (length(result.feet - before) <= kStill) break;
        }
        return result;
    }

    /// Slides along what is in the way, or steps over it if that leads farther.
    [[nodiscard]] MoveResult walk(Vec3 feet, Vec3 sideways) const {
        const MoveResult slid = slide(feet, sideways);
        if (!slid.wall || body_.step <= 0) return slid;
        return step_over(feet, sideways, slid).value_or(slid);
    }

    /// Whether the body goes up what it touches, without a step.
    [[nodiscard]] bool rolls_onto(const SweepHit& touch, Vec3 feet) const {
        if (!ledges_.is_gentle(touch.normal) || upward(touch.normal) <= 0) return false;
        const bool may_be_an_edge = upward(touch.point) - sole_of(feet) > body_.step - body_.radius;
        return ledges_.can_climb(touch, sole_of(feet)) &&
               !(may_be_an_edge && ledges_.is_too_tall_below_slope(touch));
    }

    /// Anything steeper than a floor acts as an upright wall, so that pushing against it does not
    /// climb it.
    [[nodiscard]] MoveResult slide(Vec3 feet, Vec3 wanted, Slopes slopes = Slopes::climbed) const {
        MoveResult result{.feet = feet};
        Vec3 motion = wanted;
        Vec3 last_wall;
        for (int turn = 0; turn < kMaxSlides; ++turn) {
            const Vec3 before = result.feet;
            const std::optional<SweepHit> hit = advance(result.feet, motion);
            if (!hit) break;
            motion = horizontal(motion - (result.feet - before));

            // Up a slope, the rest of the motion keeps its heading and its speed over the ground.
            if (slopes == Slopes::climbed && rolls_onto(*hit, result.feet)) {
                motion -= up_ * (dot(motion, hit->normal) / upward(hit->normal));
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

    /// At a crawl, or nearly along a wall, a stride is lengthened toward that wall.
    [[nodiscard]] Vec3 with_foothold(Vec3 sideways, const SweepHit& wall) const {
        if (upward(wall.normal) > kUprightWall) return sideways;
        const Vec3 inward = -normalized(horizontal(wall.normal));
        const float shortfall = wall.distance * dot(normalized(sideways), inward) + kLeastFoothold -
                                dot(sideways, inward);
        return sideways + inward * std::max(shortfall, 0.0F);
    }

    /// Goes up by the body's step, across and down again. Nothing if that leads no farther than
    /// `slid`, or ends on no floor, or on too high a one.
    [[nodiscard]] std::optional<MoveResult> step_over(Vec3 feet, Vec3 sideways,
                                                      const MoveResult& slid) const {
        Vec3 raised = feet;
        advance(raised, up_ * (body_.step + kSkin));

        MoveResult result = slide(raised, with_foothold(sideways, *slid.wall), Slopes::are_walls);
        const float gain = dot(result.feet - slid.feet, sideways);
        if (gain <= kStill * length(sideways)) return std::nullopt;

        const float drop = upward(result.feet - feet) + body_.step;
        result.ground = advance(result.feet, up_ * -drop);
        if (!result.ground || !ledges_.holds(*result.ground)) return std::nullopt;

        // The ledge's own height counts, not the body's: a round foot can hang on an edge well
        // above it.
        const bool has_risen = upward(result.feet - feet) > 0;
        if (has_risen && !ledges_.can_climb(*result.ground, sole_of(feet))) return std::nullopt;

        // A long stride passes the edge, so then what stopped the slide is measured.
        const bool wall_is_the_riser =
            upward(slid.wall->point) <= upward(result.ground->point) + kSkin;
        const bool has_passed_edge =
            horizontal(result.ground->normal) == Vec3{} && wall_is_the_riser;
        if (ledges_.is_too_tall_below_slope(has_passed_edge ? *slid.wall : *result.ground))
            return std::nullopt;
        return result;
    }

    /// Keeps the body on stairs and slopes that lead down. Moves it only if there is a floor within
    /// `reach`, which it returns.
    std::optional<SweepHit> step_down(Vec3& feet, float reach) const {
        Vec3 lower = feet;
        std::optional<SweepHit> hit = advance(lower, up_ * -(reach + kStandingGap));
        if (!hit) return std::nullopt;

        // At the foot of a steep bank, the body touches the bank and the floor together.
        if (!ledges_.holds(*hit)) hit = fall(lower, std::min(reach, body_.radius));
        if (hit) feet = lower;
        return hit;
    }

    /// Drops by up to `height`, sliding off what is too steep. Returns the floor that stopped it.
    std::optional<SweepHit> fall(Vec3& feet, float height) const {
        Vec3 motion = up_ * -height;
        Vec3 last_slope;
        for (int turn = 0; turn < kMaxSlides; ++turn) {
            const Vec3 before = feet;
            std::optional<SweepHit> hit = advance(feet, motion);
            if (!hit || ledges_.holds(*hit)) return hit;

            motion -= feet - before;
            motion -= hit->normal * dot(motion, hit->normal);

            // In a groove between two slopes, the body rests or runs down along it. A wide one
            // would turn the fall up its other side.
            const bool is_in_groove = dot(motion, last_slope) < 0 || upward(motion) > 0;
            if (is_in_groove) {
                const Vec3 groove = normalized(cross(hit->normal, last_slope));
                const float cosine = ledges_.least_floor_normal();
                const float steepest_sine = std::sqrt(1 - cosine * cosine);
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
    detail::Ledges ledges_;
};

} // namespace

Capsule capsule_of(const PlayerBody& body, Vec3 feet, Vec3 up) noexcept {
    // A body that is wider than it is tall is a sphere.
    const float top_center = std::max(body.height - body.radius, body.radius);
    return {feet + up * body.radius, feet + up * top_center, body.radius};
}

MoveResult detail::move_character(const Collision& collision, const Move& move,
                                  Filter filter) noexcept {
    return Mover(collision, move, filter).move(move.feet, move.displacement);
}

} // namespace levelpack
