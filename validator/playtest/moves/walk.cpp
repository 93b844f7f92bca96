#include "validator/playtest/moves/walk.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres. A push that gains less has been stopped.
constexpr float kProgress = 0.01F;
/// The first may only slide the body into line with a doorway.
constexpr int kMostPushes = 5;
/// Of a wall's normal, against the way. The body does not slide along a wall that is so square on.
constexpr float kSquareOn = 0.99F;

/// Enough for the edges of a hole, and back.
constexpr int kMostEasings = 6;
/// Metres. Less is no distance.
constexpr float kHair = 0.001F;

/// Two tiles are joined at one cell in this many, which is enough for a straight route.
constexpr int kCellsBetweenCrossings = 8;

/// Frames after which a body that has not moved is stuck.
constexpr int kStuckFrames = 6;
/// Frames of a fall after which they lengthen, so that a fall of kilometres ends soon.
constexpr int kLongFall = 300;
constexpr float kFrameGrowth = 1.1F;

/// Makes the step a drop, if the player is in the air.
void fall_from(Player& player, Step& step, float floor) {
    step.aim = player.feet();
    if (!player.is_falling()) return;
    player.fall();
    step.kind = Step::Kind::drop;
    step.via = at_height(player.feet(), floor);
}

bool walk_toward(Player& player, Step& step, Cell home, Cell side, float floor) {
    const PlayFrame& frame = player.stage().frame;
    Vec3 goal = frame.center_of(home + side, 0);
    bool is_pushing_on = false;
    for (int push = 0; push < kMostPushes; ++push) {
        const Vec3 before = player.feet();
        const MoveResult moved = player.move(flat(goal - before));
        if (!player.plays_on() || !player.ground()) break;
        floor = player.ground()->point.z;

        const Cell now = frame.cell_of(player.feet());
        if (now == home + side || !moved.wall || (is_pushing_on && now != home)) break;
        if (-dot(moved.wall->normal, direction_of(side)) > kSquareOn) break;

        const bool is_stopped = flat_distance(player.feet(), before) < kProgress;
        if (is_stopped && (is_pushing_on || now != home)) break;
        // A wall at an angle to the grid leads on, though not to the middle of that cell.
        is_pushing_on = is_pushing_on || now == home;
        if (is_pushing_on) goal = player.feet() + direction_of(side) * frame.cell;
    }

    fall_from(player, step, floor);
    if (step.kind == Step::Kind::walk && !player.plays_on()) step.aim = goal;
    return true;
}

// A hole barely wider than the body lets it through only from its very middle, which steps from
// cell to cell would miss. So a body that hangs on an edge is eased off it, and off the next edge,
// until it drops or proves too wide.
bool slip_off(Player& player, Step& step, float floor) {
    const float radius = player.stage().body.radius;
    for (int easing = 0; easing < kMostEasings; ++easing) {
        player.move(kUp * -radius);
        if (!player.plays_on() || !player.ground()) break;

        const Vec3 away = flat(player.feet() - player.ground()->point);
        if (length(away) < kHair) break;

        // Lifted clear of the edges first, so that only a wall can stop the move.
        player.move(kUp * std::max(player.ground()->point.z - player.feet().z, kProgress));
        if (!player.plays_on()) return false;
        player.move(normalized(away) * (radius + kEdgeClearance - length(away)) + kUp * kHair);
        if (!player.plays_on() || easing + 1 == kMostEasings) return false;
    }

    step.via = at_height(player.feet(), floor);
    fall_from(player, step, floor);
    return player.feet().z < step.start.z - radius;
}

class Walks {
public:
    Walks(Search& search, PlaceId from)
        : search_(search), stage_(search.stage), from_(from), place_(search.graph.places[from]) {}

    void from_region() {
        for (const Tile::Exit& exit : search_.atlas.region_of(from_).exits) {
            const Cell side = kSides.at(exit.side);
            const Vec3 start = stage_.frame.center_of(exit.cell, exit.height);
            if (exit.goes_on && crosses_to_next_tile(start, exit.cell + side)) continue;
            if (assumes(start, exit.cell + side)) continue;

            const Step plan{.posture = stage_.lowest_posture(), .from = from_, .start = start};
            search_.attempt(plan, Lifts::every_stop, [&](Player& player, Step& step) {
                player.fall(); // from Recast's height, which is rounded up
                step.start = player.feet();
                return player.plays_on() &&
                       walk_toward(player, step, exit.cell, side, step.start.z);
            });
        }
    }

    void from_stance() {
        const Cell home = stage_.frame.cell_of(place_.at.feet);
        const float floor = place_.at.contact.z;
        Step plan{.posture = stage_.lowest_posture(),
                  .from = from_,
                  .setting = place_.footing,
                  .start = place_.at.feet};

        bool drops = false;
        for (const Cell side : kSides) {
            if (assumes(plan.start, home + side)) continue;
            const auto walk = [&](Player& player, Step& step) {
                return walk_toward(player, step, home, side, floor);
            };
            for (const Step& step : search_.attempt(plan, Lifts::every_stop, walk))
                drops = drops || step.kind == Step::Kind::drop || step.to == Graph::kDead;
        }
        place_.is_brink = place_.is_brink || drops;

        if (drops || !place_.hangs() || !is_over_a_hole()) return;
        plan.kind = Step::Kind::drop;
        search_.attempt(plan, Lifts::every_stop,
                        [&](Player& player, Step& step) { return slip_off(player, step, floor); });
    }

private:
    [[nodiscard]] bool is_over_a_hole() const {
        stage_.mechanisms.set(search_.graph.settings[place_.footing]);
        const Vec3 middle = place_.at.feet + kUp * stage_.body.radius;
        return stage_.frame.is_clear(middle,
                                     middle - kUp * (2 * stage_.body.radius + stage_.body.step));
    }

    bool crosses_to_next_tile(Vec3 start, Cell next) {
        const PlaceId there = search_.atlas.enter_open_ground(next, start.z);
        if (there == kNone) return false;

        const bool is_new = there != last_region_;
        last_region_ = there;
        if (!is_new && (next.x + next.y) % kCellsBetweenCrossings != 0) return true;

        const Vec3 end = stage_.frame.center_of(next, start.z);
        search_.areas.join(from_, there);
        search_.assume({.from = from_, .to = there, .start = start, .aim = end, .end = end});
        return true;
    }

    /// Whether that cell has a place at about this height, which is already in the same area.
    bool assumes(Vec3 start, Cell next) {
        const float level = std::min(stage_.body.step, stage_.rise_in_a_cell());
        Step step{.posture = stage_.lowest_posture(),
                  .from = from_,
                  .setting = place_.footing,
                  .start = start};
        search_.atlas.for_each_in(
            next, start.z - level, start.z + level, [&](PlaceId there, Vec3 feet) {
                const Place& other = search_.graph.places[there];
                if (other.footing != place_.footing || !search_.areas.are_one(from_, there)) return;
                step.to = there;
                step.end = feet;
                step.aim = feet;
            });
        if (step.to == kNone || !search_.is_undisturbed(from_, start, step.end)) return false;

        const auto is_teleporter = [&](ThingId id) { return stage_.things[id].teleport >= 0; };
        if (std::ranges::any_of(stage_.things_near({step.end, step.end}), is_teleporter))
            return false;
        search_.assume(step);
        return true;
    }

    Search& search_;
    Stage& stage_;
    PlaceId from_;
    Place& place_;
    PlaceId last_region_ = kNone;
};

} // namespace

void try_walks(Search& search, PlaceId from) {
    Walks walks(search, from);
    if (search.graph.places[from].kind == Place::Kind::region) {
        walks.from_region();
    } else {
        walks.from_stance();
    }
}

void run_to(Player& player, Vec3 point) {
    // Far from the origin, a float cannot come as close.
    constexpr float kRounding = 2e-7F;
    const float close_enough = kHair / 4 + kRounding * largest(absolute(point));
    const float speed = player.stage().run_speed;

    float least_distance = kUnlimited;
    for (int idle_frames = 0; player.plays_on() && idle_frames < kStuckFrames; ++idle_frames) {
        const Vec3 way = flat(point - player.feet());
        const float distance = length(way);
        if (distance <= close_enough) return;
        if (distance < least_distance - close_enough) {
            least_distance = distance;
            idle_frames = 0;
        }
        player.run_a_frame(way * std::min(speed / distance, 1 / kFrame));
    }
}

void come_down(Player& player, Vec3 level_velocity) {
    float seconds = kFrame;
    int idle_frames = 0;
    for (int frame = 0; idle_frames < kStuckFrames; ++frame) {
        const bool rises = player.plays_on() && player.upward_speed > 0;
        if (!player.is_falling() && (!rises || player.takes_ladders)) return;

        if (frame > kLongFall) seconds *= kFrameGrowth;
        const float height = player.feet().z;
        player.run_a_frame(level_velocity, seconds);

        // In the first frames of a fall it would hardly have moved anyway.
        const bool has_speed = std::abs(player.upward_speed) * seconds > 2 * kProgress;
        const bool is_wedged = has_speed && std::abs(player.feet().z - height) < kHair;
        idle_frames = is_wedged ? idle_frames + 1 : 0;
    }
    player.upward_speed = 0;
}

} // namespace levelcook
