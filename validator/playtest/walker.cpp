#include "validator/playtest/walker.hpp"

#include "validator/playtest/play_frame.hpp"

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres. A move that gains less has been stopped.
constexpr float kProgress = 0.01F;

} // namespace

MoveResult Walker::move(Vec3 feet, Vec3 displacement) const {
    MoveResult result = move_and_slide(frame_.collision,
                                       {frame_.convert(feet), frame_.convert(displacement), body_});
    result.feet = frame_.convert(result.feet);
    if (result.ground) result.ground->point = frame_.convert(result.ground->point);
    return result;
}

bool Walker::fits(Vec3 feet) const {
    std::array<Contact, 1> deepest;
    const Capsule capsule = capsule_of(body_, frame_.convert(feet), frame_.collision.up());
    return frame_.collision.overlap_capsule(capsule, deepest, frame_.mask) == 0 ||
           deepest[0].depth < 0.02F;
}

Landing Walker::fall(const MoveResult& last, float left_at) const {
    MoveResult now = last;
    const float floor_of_world = frame_.bounds.min.z - body_.height - 1;
    // In short steps at first, since it may be sliding down a slope or off an edge.
    for (float step = body_.radius; !now.ground; step = std::min(2 * step, 1e6F)) {
        if (now.feet.z < floor_of_world)
            return {{flat(now.feet) + kUp * left_at, left_at}, kUnlimited, true};
        const Vec3 before = now.feet;
        now = move(before, kUp * -std::min(step, before.z - floor_of_world + 1));
        if (!now.ground && before.z - now.feet.z < kProgress) break; // wedged
    }
    return {{now.feet, now.ground ? now.ground->point.z : now.feet.z}, last.feet.z - now.feet.z};
}

Landing Walker::place(Vec3 feet) const {
    return fall(move(feet + kUp * 0.1F, kUp * -0.2F), feet.z);
}

Landing Walker::walk(const Stance& from, Vec3 goal) const {
    MoveResult now{from.feet, {}, {}};
    float ground = from.ground;
    // Several pushes, since the first may only slide the body into line with a doorway.
    for (int push = 0; push < 4; ++push) {
        const Vec3 before = now.feet;
        now = move(before, flat(goal - before));
        if (!now.ground) break;
        ground = now.ground->point.z;
        if (length(flat(goal - now.feet)) < kProgress ||
            length(flat(now.feet - before)) < kProgress)
            break;
    }
    return fall(now, ground);
}

// A hole barely wider than the body lets it through only from its very middle, which steps from
// cell to cell would miss. So a body that hangs on an edge is eased off it, and off the next edge,
// until it drops or proves too wide.
std::optional<Landing> Walker::slip_off(const Stance& from) const {
    if (frame_.cast(from.feet + kUp * body_.radius, -kUp, 2 * body_.radius + body_.step))
        return std::nullopt;
    const float clear = body_.radius + 0.012F;
    Vec3 feet = from.feet;
    for (int attempt = 0; attempt < 6; ++attempt) {
        const MoveResult held = move(feet, kUp * -body_.radius);
        if (!held.ground) return fall(held, from.ground);
        const Vec3 away = flat(held.feet - held.ground->point);
        if (length(away) < 1e-3F)
            return Landing{{held.feet, held.ground->point.z}, from.feet.z - held.feet.z};
        // Lifted clear of the edges first, so that only a wall can stop the move.
        const Vec3 lifted =
            move(held.feet, kUp * std::max(held.ground->point.z - held.feet.z, 0.01F)).feet;
        feet = move(lifted, normalized(away) * (clear - length(away)) + kUp * 1e-3F).feet;
    }
    return std::nullopt;
}

std::optional<Landing> Walker::jump(const Stance& from, Vec3 direction, float speed) const {
    constexpr int kStepsToApex = 4;
    const float tick = std::sqrt(2 * body_.jump / body_.gravity) / kStepsToApex;
    MoveResult now{from.feet, {}, {}};
    for (int step = 0; step < 3 * kStepsToApex && !now.ground; ++step) {
        const float rise =
            body_.gravity * tick * tick * (static_cast<float>(kStepsToApex - step) - 0.5F);
        const Vec3 stride = direction * (speed * tick);
        const int parts = 1 + static_cast<int>(length(stride) / (2 * body_.radius));
        for (int part = 0; part < parts && !now.ground; ++part)
            now = move(now.feet, (stride + kUp * rise) / static_cast<float>(parts));
    }
    const Landing landing = fall(now, from.ground);
    // A round foot can catch a ledge above the top of the jump, which no designer counts on.
    return landing.lost || landing.at.ground <= from.ground + body_.jump + 0.02F
               ? std::optional(landing)
               : std::nullopt;
}

void Walker::explore(const Stance& from, Vec3 goal, std::vector<Landing>& landings) const {
    const Landing walked = walk(from, goal);
    landings.push_back(walked);
    const bool on_edge = !walked.lost && walked.at.ground - walked.at.feet.z > 0.001F;
    if (const auto slipped = on_edge ? slip_off(walked.at) : std::nullopt)
        landings.push_back(*slipped);
    if (body_.jump <= 0) return;
    const bool blocked = length(flat(goal - walked.at.feet)) > kProgress;
    if (!blocked && !walked.lost && walked.drop <= body_.step && body_.jump < body_.height) return;
    const Vec3 way = flat(goal - from.feet);
    const Vec3 along = std::abs(way.x) > std::abs(way.y) ? Vec3{std::copysign(1.0F, way.x), 0, 0}
                                                         : Vec3{0, std::copysign(1.0F, way.y), 0};
    const Vec3 across = cross(along, kUp);
    const auto attempt = [&](Vec3 direction, float share) {
        // A jump from an edge that ends in the same void as a step from it says nothing new.
        if (const auto landing = jump(from, normalized(direction), run_speed_ * share);
            landing && (!landing->lost || (blocked && !walked.lost)))
            landings.push_back(*landing);
    };
    for (const float share : {0.3F, 0.65F, 1.0F})
        attempt(along, share);
    if (walked.lost || walked.drop > body_.step)
        for (const float side : {-1.0F, -0.4F, 0.4F, 1.0F})
            for (const float share : {0.65F, 1.0F})
                attempt(along + across * side, share);
}

} // namespace levelcook
