#include "validator/playtest/stage/player.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/stage/play_frame.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres. A fall that gains less is wedged.
constexpr float kLeastFall = 0.01F;
/// Metres by which a body is lifted before it settles.
constexpr float kLiftToSettle = 0.1F;
/// Of one move through one thing. It bounds the cost of a long fall beside a tall zone.
constexpr float kMostSamples = 256;

bool contains(const std::vector<ThingId>& list, ThingId id) {
    return std::ranges::find(list, id) != list.end();
}

/// The shares of the way from `from` to `to` between which it is in the box.
std::pair<float, float> clipped(Vec3 from, Vec3 to, const Bounds& box) {
    float first = 0;
    float last = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float way = to[axis] - from[axis];
        if (way == 0) continue;
        const float to_min = (box.min[axis] - from[axis]) / way;
        const float to_max = (box.max[axis] - from[axis]) / way;
        first = std::max(first, std::min(to_min, to_max));
        last = std::min(last, std::max(to_min, to_max));
    }
    return {first, last};
}

} // namespace

Player::Player(const Stage& stage, Vec3 feet, Posture first_posture)
    : posture(first_posture), stage_(&stage), feet_(feet), trail_{feet, feet} {
    for (const ThingId id : stage.things_near(trail_))
        if (stage.touches(id, feet, posture)) touching_.push_back(id);
    touched_ = touching_;
}

bool Player::is_held_by(ThingId id) const {
    const Thing& thing = stage_->things[id];
    return thing.is_water || (thing.is_ladder && takes_ladders);
}

ThingId Player::holder() const {
    const auto found = std::ranges::find_if(touching_, [&](ThingId id) { return is_held_by(id); });
    return found == touching_.end() ? kNone : *found;
}

// A teleporter works as it is entered, so one that the player has been put into lets it walk out.
bool Player::is_stopped_by(ThingId id) const {
    const Thing& thing = stage_->things[id];
    if (thing.kills) return true;
    return !contains(touching_, id) && (thing.teleport >= 0 || is_held_by(id));
}

std::optional<float> Player::share_of_way_to(ThingId id, Vec3 to) const {
    const auto [first, last] = clipped(feet_, to, stage_->reach_of(id));
    if (first > last) return std::nullopt;

    const float metres = length(to - feet_) * (last - first);
    const int samples =
        static_cast<int>(std::clamp(std::ceil(metres / stage_->body.radius), 1.0F, kMostSamples));
    for (int sample = 1; sample <= samples; ++sample) {
        const float share =
            std::lerp(first, last, static_cast<float>(sample) / static_cast<float>(samples));
        if (stage_->touches(id, share == 1 ? to : feet_ + (to - feet_) * share, posture))
            return share;
    }
    return std::nullopt;
}

void Player::pass_to(Vec3 to) {
    Bounds way{feet_, feet_};
    way.add(to);

    std::vector<std::pair<float, ThingId>> met;
    for (const ThingId id : stage_->things_near(way))
        if (const std::optional<float> share = share_of_way_to(id, to))
            met.emplace_back(*share, id);
    std::ranges::sort(met);

    float end = 1;
    for (const auto& [share, id] : met) {
        if (share > end) break;
        if (!contains(touched_, id)) touched_.push_back(id);
        if (!is_stopped_by(id)) continue;

        end = share;
        const Thing& thing = stage_->things[id];
        if (!plays_on() || (!thing.kills && thing.teleport < 0)) continue;
        fate_ = thing.kills ? Fate::killed : Fate::teleported;
        cause_of_fate_ = id;
    }

    if (end < 1) {
        to = feet_ + (to - feet_) * end;
        ground_.reset();
    }
    feet_ = to;
    touching_.clear();
    for (const auto& [share, id] : met)
        if (share == end || (share < end && stage_->touches(id, feet_, posture)))
            touching_.push_back(id);
}

MoveResult Player::move(Vec3 displacement) {
    assert(plays_on());
    const PlayFrame& frame = stage_->frame;
    MoveResult result =
        move_and_slide(frame.collision, {.feet = frame.convert(feet_),
                                         .displacement = frame.convert(displacement),
                                         .body = stage_->body_when(posture),
                                         .footing = footing_});
    result.feet = frame.convert(result.feet);
    result.ground = frame.converted(result.ground);
    result.wall = frame.converted(result.wall);
    footing_ = result.footing;
    ground_ = result.ground;
    was_crushed_ = was_crushed_ || result.crushed;

    pass_to(result.feet);
    if (is_falling() && feet_.z < stage_->bottom()) fate_ = Fate::lost;
    trail_.add(feet_);
    if (record != nullptr) record->push_back(feet_);
    return result;
}

MoveResult Player::run_a_frame(Vec3 velocity, float seconds) {
    const float speed_before = upward_speed;
    upward_speed -= stage_->body.gravity * seconds;
    const float mean_speed = (speed_before + upward_speed) / 2; // so a jump has just its height

    MoveResult result = move((velocity + kUp * mean_speed) * seconds);
    const bool is_caught = holder() != kNone && upward_speed < 0;
    if (ground_ || is_caught || (result.hit_ceiling && upward_speed > 0)) upward_speed = 0;
    return result;
}

void Player::fall() {
    // In short strides at first, since it may be sliding down a slope or off an edge.
    for (float stride = stage_->body.radius; is_falling(); stride *= 2) {
        const float before = feet_.z;
        stride = std::min(stride, before - stage_->bottom() + stage_->body.radius);
        move(kUp * -stride);
        if (before - feet_.z < kLeastFall) break;
    }
}

void Player::settle() {
    feet_ += kUp * kLiftToSettle;
    move(kUp * (-2 * kLiftToSettle));
    fall();
}

} // namespace levelcook
