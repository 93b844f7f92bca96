#include "validator/playtest/stage/stage.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/character.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace levelcook {

using namespace levelpack;

namespace {

/// In radii. Any hole that the body can fall through then holds a whole cell.
constexpr float kCellSize = 0.7F;
/// Metres a second. A player who has no speed must still get about.
constexpr float kLeastRunSpeed = 0.1F;

/// Metres. A body that overlaps something by less only touches it.
constexpr float kLeastOverlap = 0.02F;
/// Metres, for rounding and for the controller's skin.
constexpr float kAroundAMove = 0.02F;
/// Metres below the feet that count as the body, so that it is in a zone that lies flat on the
/// floor.
constexpr float kSole = 0.02F;
/// Metres that an object may lie inside a wall, or inside a collider of its own, and be reached.
constexpr float kDeepestInset = 0.06F;
/// Metres, for rounding.
constexpr float kOffASurface = 0.004F;
/// Each brings the two nearest points of the body's axis and a volume closer.
constexpr int kApproximations = 3;

float reach_beyond_body(const Thing& thing) {
    if (thing.form != Thing::Form::object) return 0;
    return thing.is_ladder ? kLadderReach : kArmsReach;
}

} // namespace

Stage::Stage(const Assembly& assembly, const Pack& pack, const PlaySettings& play)
    : body(play.player), run_speed(std::max(play.run_speed, kLeastRunSpeed)),
      frame(pack, kCellSize * body.radius), mechanisms(pack, frame),
      things(gather_things(assembly, pack, frame, mechanisms)),
      thing_of_mechanism_(mechanisms.all().size(), kNone) {
    frame.collision = mechanisms.collision();
    frame.mask = body.mask;
    for (const Mechanism& mechanism : mechanisms.all())
        frame.bounds.add(mechanism.bounds);

    float lowest = frame.bounds.min.z;
    for (ThingId id = 0; id < things.size(); ++id) {
        index_.add(reach_of(id));
        lowest = std::min(lowest, things[id].bounds.min.z);
        if (things[id].mechanism != kNone) thing_of_mechanism_[things[id].mechanism] = id;
    }
    bottom_ = lowest - body.height - kArmsReach;
    rise_in_a_cell_ = frame.cell * static_cast<float>(std::tan(body.slope * kRadiansPerDegree));
}

PlayerBody Stage::body_when(Posture posture) const {
    PlayerBody posed = body;
    if (posture == Posture::crouched) posed.height = body.crouch;
    return posed;
}

Capsule Stage::capsule_at(Vec3 feet, Posture posture) const {
    return capsule_of(body_when(posture), feet, kUp);
}

Bounds Stage::bounds_at(Vec3 feet) const {
    const Vec3 half{body.radius, body.radius, 0};
    return {feet - half, feet + half + kUp * body.height};
}

Bounds Stage::surroundings_of(const Bounds& feet) const {
    const Vec3 step = kUp * body.step;
    return grown({bounds_at(feet.min).min - step, bounds_at(feet.max).max + step}, kAroundAMove);
}

bool Stage::fits(Vec3 feet, Posture posture) const {
    std::array<Contact, 1> deepest;
    const Capsule capsule = capsule_of(body_when(posture), frame.convert(feet), frame.convert(kUp));
    return frame.collision.overlap_capsule(capsule, deepest, frame.mask) == 0 ||
           deepest[0].depth < kLeastOverlap;
}

bool Stage::is_floor(const Triangle& triangle) const {
    return normalized(area_normal(triangle)).z >= std::cos(body.slope * kRadiansPerDegree);
}

// From inside, the way up ends at the back of a face, and so do the ways to the sides.
bool Stage::is_inside_a_solid(Vec3 point) const {
    // A little off the axes, so as not to run along a box's edges.
    constexpr std::array kWaysOut{Vec3{0.013F, 0.021F, 1}, Vec3{1, 0.017F, 0}, Vec3{-1, 0.011F, 0},
                                  Vec3{0.019F, 1, 0}, Vec3{0.023F, -1, 0}};
    const std::optional<RayHit> above = frame.cast(point, kWaysOut[0], kUnlimited);
    if (!above || above->front_face) return false;

    const auto is_that_object = [&](ObjectId object) {
        return object.collider == above->collider && object.instance == above->instance;
    };
    return std::ranges::all_of(kWaysOut, [&](Vec3 way) {
        const std::optional<RayHit> hit = frame.cast(point, way, kUnlimited, is_that_object);
        return hit && !hit->front_face;
    });
}

Bounds Stage::reach_of(ThingId id) const {
    const Thing& thing = things[id];
    if (thing.bounds.empty()) return {};

    const float reach = reach_beyond_body(thing) + kSole;
    const Vec3 beside{body.radius + reach, body.radius + reach, 0};
    return {thing.bounds.min - beside - kUp * (body.height + reach),
            thing.bounds.max + beside + kUp * reach};
}

std::optional<Vec3> Stage::nearest_point(ThingId id, Vec3 point) const {
    const Thing& thing = things[id];
    std::optional<Matrix> shift;
    Vec3d at_rest = frame.convert(point).as<double>();
    if (thing.carrier != kNone) {
        shift = mechanisms.shift_of(thing.carrier);
        if (!shift) return std::nullopt;
        at_rest = inverse(*shift).point(at_rest);
    }

    std::optional<Vec3d> nearest;
    for (const Volume& volume : thing.volumes) {
        const Vec3d candidate = volume.nearest_to(at_rest);
        if (!nearest || length(candidate - at_rest) < length(*nearest - at_rest))
            nearest = candidate;
    }
    if (!nearest) return std::nullopt;
    return frame.convert((shift ? shift->point(*nearest) : *nearest).as<float>());
}

bool Stage::stands_on(ThingId floor, Vec3 feet) const {
    // Far enough to find the steepest slope under a round foot, or the floor under a rough height.
    const float depth = 2 * body.radius + rise_in_a_cell_;
    const std::optional<RayHit> hit = frame.cast(feet + kUp * body.radius, -kUp, depth);
    const std::vector<std::int32_t>& colliders = things[floor].colliders;
    if (!hit || std::ranges::find(colliders, hit->collider) == colliders.end()) return false;
    return length(nearest_point(floor, hit->point).value_or(hit->point) - hit->point) < kSole;
}

bool Stage::has_line_to(Vec3 surface, Vec3 from) const {
    const Vec3 outward = normalized(from - surface);
    if (frame.is_clear(from, surface + outward * kOffASurface)) return true;
    return frame.is_clear(from, surface + outward * kDeepestInset) &&
           is_inside_a_solid(surface - outward * kOffASurface);
}

bool Stage::touches(ThingId id, Vec3 feet, Posture posture) const {
    const Thing& thing = things[id];
    const bool is_off = thing.teleport >= 0 && thing.mechanism != kNone &&
                        mechanisms[thing.mechanism].kind == Mechanism::Kind::teleporter &&
                        mechanisms.stop_of(thing.mechanism) == Mechanism::kAtRest;
    if (is_off) return false;
    if (thing.form == Thing::Form::floor) return stands_on(id, feet);

    const Capsule capsule = capsule_at(feet, posture);
    const float lowest = capsule.a.z - (thing.kills ? 0 : kSole);
    Vec3 on_axis = (capsule.a + capsule.b) * 0.5F;
    Vec3 nearest;
    for (int round = 0; round < kApproximations; ++round) {
        const std::optional<Vec3> found = nearest_point(id, on_axis);
        if (!found) return false;
        nearest = *found;
        on_axis.z = std::clamp(nearest.z, lowest, capsule.b.z);
    }

    const float distance = length(nearest - on_axis);
    if (distance > body.radius + reach_beyond_body(thing)) return false;
    if (thing.is_ladder && nearest.z < feet.z - kSole) return false; // above its top
    if (distance <= body.radius) return true;

    if (has_line_to(nearest, on_axis)) return true;
    // Over the edge of a table or a crate.
    return !thing.is_ladder && has_line_to(nearest, capsule.b);
}

} // namespace levelcook
