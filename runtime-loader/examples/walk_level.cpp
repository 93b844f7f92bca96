// A game without a window: it starts at the spawn, walks, and prints its footsteps and zones as
// they change.
//
//     walk_level PACK [X,Y ...]
//
// It walks to each point in turn, or for ten seconds in the direction that the spawn faces.

#include <levelpack/levelpack.hpp>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <sstream>
#include <string>

namespace {

using namespace levelpack;

constexpr float kFrame = 1.0F / 60;   // seconds
constexpr float kSpeed = 4;           // metres a second
constexpr float kGravity = 9.81F;     // metres a second, each second
constexpr float kStrollSeconds = 10;  // the walk when no point is given
constexpr float kSpareSeconds = 1;    // added to each walk, for sliding along walls
constexpr int kMostFallFrames = 3600; // a minute; a body on a steep slope may never land
constexpr float kCloseEnough = 0.1F;  // metres from a goal that count as there
constexpr float kFatalFall = 10;      // metres below the lowest collision
constexpr float kWaistHeight = 1;     // metres; zones are tested here, clear of their floors

constexpr int kExitCannotLoad = 1;
constexpr int kExitUsage = 2;

class Game {
public:
    Game(const LevelManager& levels, Vec3 feet) : levels_(levels), feet_(feet) {}

    /// False when the player has fallen out of the level.
    bool walk_to(Vec3 goal) {
        const float seconds = length(way_to(goal)) / kSpeed + kSpareSeconds;

        // When the time is up, the player stops walking but is left to land.
        auto frames_left = static_cast<int>(seconds / kFrame);
        for (; frames_left > 0 || !grounded_; --frames_left) {
            step(frames_left > 0 ? stride_toward(goal) : Vec3{});
            if (!is_in_level()) {
                say("fell out of the level");
                return false;
            }
            if (frames_left < -kMostFallFrames) break;
        }

        const bool arrived = length(way_to(goal)) < kCloseEnough;
        say(arrived ? "arrived" : "stopped by " + last_wall_);
        return true;
    }

    void say(const std::string& what) const {
        std::printf("(%6.2f, %6.2f, %5.2f)  %s\n", feet_.x, feet_.y, feet_.z, what.c_str());
    }

private:
    /// On the level, whatever the goal's height.
    [[nodiscard]] Vec3 way_to(Vec3 goal) const { return {goal.x - feet_.x, goal.y - feet_.y, 0}; }

    [[nodiscard]] Vec3 stride_toward(Vec3 goal) const {
        const Vec3 way = way_to(goal);
        return normalized(way) * std::min(kSpeed * kFrame, length(way));
    }

    [[nodiscard]] bool is_in_level() const {
        return feet_.z > levels_.collision().bounds().min.z - kFatalFall;
    }

    void step(Vec3 stride) {
        fall_speed_ += kGravity * kFrame;
        const Move move{.feet = feet_,
                        .displacement = stride - Vec3{0, 0, fall_speed_ * kFrame},
                        .body = levels_.current_level()->player()};
        const MoveResult moved = move_and_slide(levels_.collision(), move);

        feet_ = moved.feet;
        grounded_ = moved.ground.has_value();
        if (moved.wall) last_wall_ = moved.wall->object;
        if (!grounded_) return;

        fall_speed_ = 0;
        const std::optional<Ground> ground = levels_.ground(feet_);
        if (ground) announce_change("footsteps: ", footsteps_on(*ground), last_footsteps_);
        announce_change("zone: ", zones_here(ground), last_zones_);
    }

    [[nodiscard]] std::string footsteps_on(const Ground& ground) const {
        const auto surface = levels_.metadata.get_surface(ground.surface);
        return std::string(surface ? surface->footstep_sound : "default");
    }

    /// A zone is either a floor or a volume.
    [[nodiscard]] std::string zones_here(const std::optional<Ground>& ground) const {
        std::string names;
        if (ground) names = ground->zone;

        for (const Zone& zone : levels_.zones_at(feet_ + Vec3{0, 0, kWaistHeight})) {
            if (!names.empty()) names += ", ";
            names += zone.name;
        }
        return names.empty() ? "none" : names;
    }

    void announce_change(const char* label, const std::string& current, std::string& last) const {
        if (current != last) say(label + current);
        last = current;
    }

    const LevelManager& levels_;
    Vec3 feet_;
    float fall_speed_ = 0;
    bool grounded_ = false;
    std::string last_footsteps_;
    std::string last_zones_ = "none";
    std::string last_wall_ = "nothing";
};

std::optional<Vec3> parse_point(const char* text) {
    std::istringstream words(text);
    Vec3 point;
    char comma = 0;
    words >> point.x >> comma >> point.y;
    if (words.fail()) return std::nullopt;
    return point;
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 2) {
        std::fprintf(stderr, "usage: walk_level PACK [X,Y ...]\n");
        return kExitUsage;
    }

    LevelManager levels;
    if (!levels.load_level(argv[1])) {
        std::fprintf(stderr, "%s\n", levels.last_error().c_str());
        return kExitCannotLoad;
    }

    const Spawn above_origin{.facing = {0, 1, 0}, .position_with_offset = {0, 0, 2}};
    const Spawn spawn = levels.get_spawn_point().value_or(above_origin);
    Game game(levels, spawn.position_with_offset);
    game.say("spawned in " + std::string(levels.metadata.get_level().name));

    const bool has_points = argc > 2;
    if (!has_points) game.walk_to(spawn.position + spawn.facing * (kStrollSeconds * kSpeed));

    for (int index = 2; index < argc; ++index) {
        const std::optional<Vec3> goal = parse_point(argv[index]);
        if (!goal) {
            std::fprintf(stderr, "'%s' is not a point such as 3,-4.5\n", argv[index]);
            return kExitUsage;
        }
        if (!game.walk_to(*goal)) break;
    }
    return 0;
}
