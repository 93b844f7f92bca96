// What a world's moving bodies do to a character before its own move: carry, push and crush it.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/collision/character.hpp"
#include "runtime-loader/src/collision/site.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/world/world_state.hpp"

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace levelpack {
namespace {

using detail::WorldState;

/// Metres. A character that is left deeper in something is crushed.
constexpr float kCrushDepth = 0.02F;
/// Metres. Less of a push is rounding.
constexpr float kLeastPush = 1e-4F;
/// The most surfaces met while being moved. Enough for a corner of three walls.
constexpr int kMostDeflections = 4;
/// How many times its length a push may take a character along a slanting wall. A narrower wedge
/// crushes.
constexpr float kMostLeverage = 8;

/// Where a point that was fixed to something is, now that this has moved.
Vec3 taken_along(Vec3 point, const Transform& before, const Transform& now) {
    if (before == now) return point;
    return (now.as<double>() * inverse(before.as<double>())).point(point.as<double>()).as<float>();
}

/// In degrees, by the sense in which a positive heading or yaw turns.
float turn_about(Vec3 up, const Transform& before, const Transform& now) {
    if (before == now) return 0;
    const Vec3d level{1, 0, 0}; // neither Y nor Z
    const Vec3d turned = (now.as<double>() * inverse(before.as<double>())).direction(level);
    const double sine = dot(cross(level, turned), up.as<double>());
    return static_cast<float>(std::atan2(sine, dot(level, turned)) / kRadiansPerDegree);
}

class Rider {
public:
    Rider(const WorldState& world, const Collision& collision, const Move& move, Filter filter)
        : world_(world), collision_(collision), move_(move), filter_(filter), feet_(move.feet) {}

    MoveResult run() {
        carry();
        push();

        Move own = move_;
        own.feet = feet_;
        MoveResult result = detail::move_character(collision_, own, filter_);
        result.carried = carried_;
        result.turned = turned_;
        result.pushed_by = pushed_by_;

        // The move frees it if it can, but it is not to be squeezed through anything.
        if (was_overrun_) {
            result.crushed = true;
        } else if (was_moved_ && depth_at(feet_) > kCrushDepth) {
            const auto has_stood_still = [&](ObjectId object) {
                return moved_body(object.body) == nullptr;
            };
            const Vec3 reachable = deflected(feet_, result.feet, has_stood_still);
            result.crushed = depth_at(reachable) > kCrushDepth;
        }
        if (result.crushed) result.feet = feet_;

        result.footing.revision = world_.revision();
        if (result.ground) {
            result.footing.pack = result.ground->pack;
            result.footing.body = result.ground->body;
            result.footing.pose = pose_of(result.footing).value_or(Transform{});
        }
        return result;
    }

private:
    [[nodiscard]] std::optional<Transform> pose_of(const Footing& footing) const {
        if (footing.body != BodyId::none) {
            const detail::WorldBody* changed = world_.find_changed(footing.body);
            if (changed != nullptr && !changed->is_on) return std::nullopt;
            return world_.pose_of(footing.body);
        }
        const detail::WorldPack* pack = world_.find_pack(footing.pack);
        if (pack == nullptr) return std::nullopt;
        return pack->transform.as<float>();
    }

    [[nodiscard]] Capsule capsule_at(Vec3 feet) const {
        return capsule_of(move_.body, feet, collision_.up());
    }

    [[nodiscard]] float depth_at(Vec3 feet) const {
        std::array<Contact, 1> deepest;
        const std::size_t count =
            collision_.overlap_capsule(capsule_at(feet), deepest, move_.mask, filter_);
        return count > 0 ? deepest[0].depth : 0;
    }

    /// Goes toward `to`, and along whatever `among` accepts on the way.
    template <class Among> [[nodiscard]] Vec3 deflected(Vec3 from, Vec3 to, Among among) const {
        const auto accepts = [&](ObjectId object) { return among(object) && filter_(object); };
        Vec3 motion = to - from;
        for (int turn = 0; turn < kMostDeflections; ++turn) {
            const float distance = length(motion);
            Capsule capsule = capsule_at(from);
            capsule.radius += detail::kSkin;
            const auto hit =
                collision_.sweep_capsule(capsule, {motion, distance, move_.mask}, accepts);
            if (!hit) return turn == 0 ? to : from + motion;

            const Vec3 made = motion * (hit->distance / distance);
            from += made;
            motion -= made;
            motion -= hit->normal * dot(motion, hit->normal);
        }
        return from;
    }

    /// Whether it has moved since the character last did.
    [[nodiscard]] const detail::WorldBody* moved_body(BodyId id) const {
        const detail::WorldBody* body = world_.find_changed(id);
        const bool knows_when = move_.footing.revision != 0;
        if (!knows_when || body == nullptr) return nullptr;
        return body->history.pose_at(move_.footing.revision) != nullptr ? body : nullptr;
    }

    /// As the character would walk it, up steps and slopes, with the pusher out of the way.
    [[nodiscard]] Vec3 walked(Vec3 feet, Vec3 motion, BodyId pusher) const {
        const auto is_another = [&](ObjectId object) {
            return object.body != pusher && filter_(object);
        };
        const Vec3 rise = collision_.up() * dot(motion, collision_.up());
        if (length(motion - rise) > kLeastPush) {
            const Move sideways{feet, motion - rise, move_.body, move_.mask};
            feet = detail::move_character(collision_, sideways, is_another).feet;
        }
        return length(rise) > 0 ? deflected(feet, feet + rise, is_another) : feet;
    }

    /// What slants across the way takes a share of each try, so the next one asks for more.
    [[nodiscard]] Vec3 shoved(Vec3 feet, Vec3 push, BodyId pusher) const {
        const Vec3 way = normalized(push);
        float left = length(push);
        float leverage = 1;
        for (int attempt = 0; attempt < kMostDeflections && left > kLeastPush; ++attempt) {
            const Vec3 next = walked(feet, way * (left * leverage), pusher);
            const float made = dot(next - feet, way);
            feet = next;
            if (made <= kLeastPush) break;
            leverage = std::min(left * leverage / made, kMostLeverage);
            left -= made;
        }
        return feet;
    }

    void carry() {
        const Footing& footing = move_.footing;
        const std::optional<Transform> now = pose_of(footing);
        if (!now || *now == footing.pose) return;

        const Vec3 target = taken_along(feet_, footing.pose, *now);
        if (!is_finite(target)) return;

        // What carries it is never in the way, since the two move as one.
        const auto stands_apart = [&](ObjectId object) {
            if (footing.body == BodyId::none) return object.pack != footing.pack;
            return object.body != footing.body && moved_body(object.body) == nullptr;
        };
        feet_ = deflected(feet_, target, stands_apart);
        carried_ = feet_ - move_.feet;
        turned_ = turn_about(collision_.up(), footing.pose, *now);
        was_moved_ = true;
    }

    void push() {
        const Capsule capsule = capsule_at(feet_);
        Bounds axis;
        axis.add(capsule.a);
        axis.add(capsule.b);
        const Bounds within_reach = grown(axis, capsule.radius + detail::kLongestSweep);
        world_.pieces().search([&](const Bounds& box) { return overlap(box, within_reach); },
                               [&](const detail::Piece& piece) { push_by(piece.site.body); });
    }

    /// As the body sees it, the body stood still and the character moved into it.
    void push_by(BodyId id) {
        const detail::WorldBody* body = moved_body(id);
        if (body == nullptr) return;

        const Transform& before = *body->history.pose_at(move_.footing.revision);
        const Vec3 start = taken_along(move_.feet, before, body->pose);
        const float approach = length(feet_ - start);
        const bool has_come_near = approach > kLeastPush && approach <= detail::kLongestSweep;
        if (!has_come_near) return;

        const auto is_the_body = [&](ObjectId object) { return object.body == id; };
        const Vec3 clear = deflected(start, feet_, is_the_body);
        if (length(clear - feet_) <= kLeastPush) return;

        feet_ = shoved(feet_, clear - feet_, id);
        if (id != move_.footing.body) pushed_by_ = id;

        // A thin, fast body can pass right through a character that a wall holds back.
        const float overrun = length(deflected(start, feet_, is_the_body) - feet_);
        was_overrun_ = was_overrun_ || overrun > move_.body.radius;
        was_moved_ = true;
    }

    const WorldState& world_;
    const Collision& collision_;
    const Move& move_;
    Filter filter_;

    Vec3 feet_;
    Vec3 carried_;
    float turned_ = 0;
    BodyId pushed_by_ = BodyId::none;
    bool was_moved_ = false;
    bool was_overrun_ = false;
};

} // namespace

MoveResult move_and_slide(const Collision& collision, const Move& move, Filter filter) noexcept {
    if (!is_finite(move.feet) || !is_finite(move.displacement)) return {.feet = move.feet};

    Move masked = move;
    masked.mask &= move.body.mask;
    const WorldState* world = detail::Access::world(collision);
    if (world == nullptr) return detail::move_character(collision, masked, filter);
    return Rider(*world, collision, masked, filter).run();
}

} // namespace levelpack
