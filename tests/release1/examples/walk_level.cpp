// A game without a window: it starts at the spawn, walks, and prints its footsteps and zones as they change.
//
//     walk_level PACK [X,Y ...]
//
// It walks to each point in turn, or for ten seconds in the direction that the spawn faces.

#include <levelpack/levelpack.hpp>

#include <cstdio>
#include <sstream>
#include <string>

namespace {

using namespace levelpack;

constexpr float kFrame = 1.0F / 60, kSpeed = 4, kGravity = 9.81F;

class Game {
public:
    Game(const LevelManager& levels, Vec3 feet) : levels_(levels), feet_(feet) {}

    /// False when the player has fallen out of the level.
    bool walk_to(Vec3 goal) {
        const auto ahead = [&] { return Vec3{goal.x - feet_.x, goal.y - feet_.y, 0}; };
        for (auto frames = static_cast<int>((length(ahead()) / kSpeed + 1) / kFrame); frames > 0 || !grounded_;
             --frames) {
            step(frames > 0 ? normalized(ahead()) * std::min(kSpeed * kFrame, length(ahead())) : Vec3{});
            if (!(feet_.z > levels_.collision().bounds().min.z - 10)) {
                say("fell out of the level");
                return false;
            }
            if (frames < -3600) break;
        }
        say(length(ahead()) < 0.1F ? "arrived" : "stopped by " + wall_);
        return true;
    }

    void say(const std::string& what) const {
        std::printf("(%6.2f, %6.2f, %5.2f)  %s\n", feet_.x, feet_.y, feet_.z, what.c_str());
    }

private:
    void step(Vec3 stride) {
        fall_speed_ += kGravity * kFrame;
        const MoveResult moved =
            move_and_slide(levels_.collision(), {.feet = feet_,
                                                 .displacement = stride - Vec3{0, 0, fall_speed_ * kFrame},
                                                 .body = levels_.current_level()->player()});
        feet_ = moved.feet;
        grounded_ = moved.ground.has_value();
        if (moved.wall) wall_ = moved.wall->object;
        if (!grounded_) return;
        fall_speed_ = 0;

        std::string zones;
        if (const auto ground = levels_.ground(feet_)) {
            const auto surface = levels_.metadata.get_surface(ground->surface);
            announce(sound_, "footsteps: ", std::string(surface ? surface->footstep_sound : "default"));
            zones = ground->zone;
        }
        for (const Zone& zone : levels_.zones_at(feet_ + Vec3{0, 0, 1}))
            zones += (zones.empty() ? "" : ", ") + std::string(zone.name);
        announce(zones_, "zone: ", zones.empty() ? "none" : zones);
    }

    void announce(std::string& last, const char* label, const std::string& now) const {
        if (now != last) say(label + now);
        last = now;
    }

    const LevelManager& levels_;
    Vec3 feet_;
    float fall_speed_ = 0;
    bool grounded_ = false;
    std::string sound_, zones_ = "none", wall_ = "nothing";
};

} // namespace

int main(int count, char** arguments) {
    LevelManager levels;
    if (count < 2 || !levels.load_level(arguments[1])) {
        std::fprintf(stderr, "%s\n", count < 2 ? "usage: walk_level PACK [X,Y ...]" : levels.last_error().c_str());
        return count < 2 ? 2 : 1;
    }
    const Spawn spawn =
        levels.get_spawn_point().value_or(Spawn{.facing = {0, 1, 0}, .position_with_offset = {0, 0, 2}});
    Game game(levels, spawn.position_with_offset);
    game.say("spawned in " + std::string(levels.metadata.get_level().name));
    if (count == 2) game.walk_to(spawn.position + spawn.facing * (10 * kSpeed));
    for (int i = 2; i < count; ++i) {
        Vec3 goal;
        char comma = 0;
        if (!(std::istringstream(arguments[i]) >> goal.x >> comma >> goal.y)) {
            std::fprintf(stderr, "'%s' is not a point such as 3,-4.5\n", arguments[i]);
            return 2;
        }
        if (!game.walk_to(goal)) break;
    }
    return 0;
}
