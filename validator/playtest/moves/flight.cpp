#include "validator/playtest/moves/flight.hpp"

#include "validator/playtest/moves/walk.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres, for rounding and for the controller's skin.
constexpr float kSlack = 0.02F;
/// In radii: from the last cell of a floor until the round foot has left its edge.
constexpr float kLongestRunUp = 3;

bool run_until_in_the_air(Player& player, Vec3 velocity) {
    const float seconds = kLongestRunUp * player.stage().body.radius / length(velocity);
    for (int frames = 1 + static_cast<int>(seconds / kFrame); frames > 0; --frames) {
        player.run_a_frame(velocity);
        if (!player.plays_on() || !player.ground()) return true;
    }
    return false;
}

} // namespace

float time_in_the_air(const Stage& stage, float jump, float rise) {
    const auto time_to_fall = [&](float height) {
        return std::sqrt(2 * std::max(height, 0.0F) / stage.body.gravity);
    };
    return time_to_fall(jump) + time_to_fall(jump - rise);
}

float carry_to(const Stage& stage, float rise) {
    return stage.run_speed * time_in_the_air(stage, stage.body.jump, rise);
}

bool is_within_a_jump(const Stage& stage, const Stance& from, const Stance& to) {
    const float rise = to.contact.z - from.contact.z;
    return rise <= stage.body.jump + kSlack &&
           flat_distance(from.contact, to.contact) <= carry_to(stage, rise) + kSlack;
}

bool fly(Player& player, Step& step) {
    assert(step.kind == Step::Kind::jump || step.kind == Step::Kind::run_off);
    const PlayerBody& body = player.stage().body;
    const Vec3 velocity = step.aim;
    player.takes_ladders = step.subject != kNone;

    if (step.kind == Step::Kind::jump) {
        player.upward_speed = std::sqrt(2 * body.gravity * body.jump);
        player.run_a_frame(velocity);
    } else if (!run_until_in_the_air(player, velocity)) {
        return false;
    }

    std::vector<Vec3> own_record;
    std::vector<Vec3>* const given_record = player.record;
    if (given_record == nullptr) player.record = &own_record;
    const std::size_t first = player.record->size();
    come_down(player, velocity);

    const auto arc = std::span(*player.record).subspan(first);
    const auto below = std::ranges::find_if(arc, [&](Vec3 feet) { return feet.z < step.start.z; });
    step.via = at_height(below == arc.end() ? player.feet() : *below, step.start.z);
    player.record = given_record;
    return true;
}

} // namespace levelcook
