// A whole game, with no window: doors and keys, lifts, ladders, pits and exits, all read from the
// marks. It plays by itself, along each level's path named Walkthrough.
//
//     adventure COOKED_FOLDER LEVEL

#include <levelpack/levelpack.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace {

using namespace levelpack;

constexpr float kFrame = 1.0F / 60;    // seconds
constexpr float kLongestPlay = 300;    // seconds
constexpr float kWalkSpeed = 4;        // metres a second
constexpr float kClimbSpeed = 2;       // metres a second
constexpr float kArmsReach = 0.8F;     // metres from the body's middle line
constexpr float kWaitAtEachEnd = 1.5F; // seconds, for a lift
constexpr Vec3 kUp{0, 0, 1};

struct Controls {
    Vec3 direction{}; ///< Level, and no longer than 1.
    bool up = false;  ///< Climb, or swim up.
};

class Game {
public:
    explicit Game(const char* cooked) : levels_(cooked) {}

    bool is_won = false;
    int levels_entered = 0;
    Vec3 feet;

    [[nodiscard]] const Pack& level() const { return *pack_; }
    [[nodiscard]] Collision collision() const { return world_.collision(); }
    [[nodiscard]] const std::string& error() const { return levels_.last_error(); }

    /// The names are copies, since they may lie in the pack that is left.
    bool enter(const std::string& name, const std::string& arrive) {
        if (!levels_.load_level(name)) return false;
        world_.remove(id_);
        pack_ = levels_.current_level();
        id_ = world_.add(pack_);
        zones_ = ZoneTracker(pack_->player());
        reached_.clear();
        clocks_.clear();
        ++levels_entered;

        start_ = pack_->spawn().value_or(Spawn{}).position_with_offset;
        for (const Spawn& spawn : pack_->spawns())
            if (spawn.name == arrive) start_ = spawn.position_with_offset;
        std::cout << "entered " << name << "\n";
        put_at(start_);
        return true;
    }

    void play_frame(const Controls& controls) {
        use_what_is_near();
        move_bodies();
        move_player(controls);
        for (const ZoneEvent& event : zones_.move(world_, feet)) {
            const bool has_left_the_spot =
                event.kind == ZoneEvent::Kind::entered && enter_zone(event.zone);
            if (has_left_the_spot) break;
        }
    }

private:
    void put_at(Vec3 place) {
        feet = place;
        fall_speed_ = 0;
        footing_ = {};
        zones_.teleport(world_, feet);
    }

    [[nodiscard]] bool is_near(const Mark& mark) const {
        const Vec3 below{kArmsReach, kArmsReach, pack_->player().height};
        const Vec3 above{kArmsReach, kArmsReach, 0};
        return Bounds{mark.bounds.min - below, mark.bounds.max + above}.contains(feet);
    }

    [[nodiscard]] bool is_unlocked(const Mark& mark) const {
        return std::ranges::all_of(mark.needs, [&](auto node) { return reached_.contains(node); });
    }

    [[nodiscard]] BodyId body_of(const Mark& mark) const {
        return world_.body(id_, static_cast<std::size_t>(mark.body));
    }

    void use_what_is_near() {
        for (const Mark& mark : pack_->marks()) {
            const bool is_to_be_reached =
                mark.needed || mark.door || (mark.goal && mark.exit.empty());
            if (!is_to_be_reached || !is_near(mark) || !is_unlocked(mark)) continue;
            if (!reached_.insert(static_cast<std::uint32_t>(mark.node)).second) continue;

            std::cout << (mark.door ? "opened " : "reached ") << mark.name << "\n";
            if (mark.goal && mark.exit.empty()) is_won = true;

            // A key is taken, and a door that has no track is gone.
            const Body body = pack_->bodies()[static_cast<std::size_t>(mark.body)];
            if (body.node == mark.node && body.track.empty())
                world_.set_enabled(body_of(mark), false);
        }
    }

    void move_bodies() {
        for (const Body& body : pack_->bodies()) {
            const Mark mark = pack_->find_mark(body.node).value_or(Mark{});
            const bool runs = mark.door ? reached_.contains(static_cast<std::uint32_t>(body.node))
                                        : is_unlocked(mark);
            if (body.track.empty() || !runs) continue;

            float seconds = clocks_[body.index] += kFrame;
            if (!mark.door) { // there and back, with a wait at each end
                const float one_way = body.duration() + kWaitAtEachEnd;
                seconds = one_way - std::abs(std::fmod(seconds, 2 * one_way) - one_way) -
                          kWaitAtEachEnd / 2;
            }
            world_.set_time(world_.body(id_, static_cast<std::size_t>(body.index)), seconds);
        }
    }

    /// On a ladder, or in water.
    [[nodiscard]] bool is_held_up() const {
        const auto is_ladder_at_hand = [&](const Mark& mark) {
            return mark.ladder && is_near(mark);
        };
        const auto is_water = [&](const TrackedZone& in) {
            return pack_->find_mark(in.zone.node).value_or(Mark{}).swim;
        };
        return std::ranges::any_of(pack_->marks(), is_ladder_at_hand) ||
               std::ranges::any_of(zones_.inside(), is_water);
    }

    void move_player(const Controls& controls) {
        const PlayerBody body = pack_->player();
        fall_speed_ += body.gravity * kFrame;
        if (is_held_up()) fall_speed_ = controls.up ? -kClimbSpeed : kClimbSpeed;

        const Vec3 velocity = controls.direction * kWalkSpeed - kUp * fall_speed_;
        const MoveResult moved = move_and_slide(
            world_.collision(),
            {.feet = feet, .displacement = velocity * kFrame, .body = body, .footing = footing_});
        if (moved.footing.body != BodyId::none && moved.footing.body != last_ride_) {
            last_ride_ = moved.footing.body;
            std::cout << "stood on " << world_.name(last_ride_) << "\n";
        }

        feet = moved.feet;
        footing_ = moved.footing;
        if (moved.ground || moved.hit_ceiling) fall_speed_ = 0;
        if (moved.crushed) die("crushed");
    }

    void die(std::string_view how) {
        std::cout << how << "\n";
        put_at(start_);
    }

    /// Whether it took the player elsewhere.
    bool enter_zone(const Zone& zone) {
        const std::optional<Mark> mark = pack_->find_mark(zone.node);
        if (!mark || !is_unlocked(*mark)) return false;

        if (mark->kill) {
            die("fell into " + std::string(zone.name));
        } else if (mark->teleport >= 0) {
            const Node target = pack_->nodes()[static_cast<std::size_t>(mark->teleport)];
            std::cout << "teleported to " << target.name << "\n";
            put_at(target.position);
        } else if (!mark->exit.empty()) {
            return enter(std::string(mark->exit), std::string(mark->arrive));
        }
        return mark->kill || mark->teleport >= 0;
    }

    LevelManager levels_;
    World world_;
    std::shared_ptr<const Pack> pack_;
    PackId id_ = PackId::none;
    ZoneTracker zones_;
    std::set<std::uint32_t> reached_;      ///< Nodes.
    std::map<std::int32_t, float> clocks_; ///< Seconds that each body has run.
    Vec3 start_;
    Footing footing_;
    BodyId last_ride_ = BodyId::none;
    float fall_speed_ = 0;
};

/// Heads for each point of the walkthrough in turn, and waits where the floor is not there yet.
class Autopilot {
public:
    Controls steer(const Game& game) {
        if (level_ != game.levels_entered) learn_the_way(game);

        // A teleporter may take it past one.
        for (std::size_t point = next_; point < std::min(next_ + 2, way_.size()); ++point)
            if (length(way_[point] - game.feet) < kCloseEnough) next_ = point + 1;
        if (next_ == way_.size()) return {};

        const Vec3 ahead = way_[next_] - game.feet;
        const Vec3 level = ahead - kUp * ahead.z;
        Controls controls{.direction = level / std::max(length(level), kWalkSpeed * kFrame),
                          .up = ahead.z > 0};

        const float step = game.level().player().step;
        const Vec3 next_foothold = game.feet + controls.direction * kLookAhead + kUp * step;
        const bool has_floor = game.collision().any_hit({next_foothold, -kUp, 2 * step});
        const bool is_to_drop = ahead.z < -step;
        if (!has_floor && !is_to_drop) controls.direction = {};
        return controls;
    }

private:
    static constexpr float kCloseEnough = 0.3F; // metres
    static constexpr float kLookAhead = 0.6F;   // metres

    void learn_the_way(const Game& game) {
        level_ = game.levels_entered;
        next_ = 0;
        way_.clear();
        for (const Path& path : game.level().paths())
            if (path.name == "Walkthrough") way_.assign(path.points.begin(), path.points.end());
    }

    int level_ = 0;
    std::vector<Vec3> way_;
    std::size_t next_ = 0;
};

} // namespace

int main(int count, char** arguments) {
    if (count != 3) {
        std::cerr << "usage: adventure COOKED_FOLDER LEVEL\n";
        return 2;
    }

    Game game(arguments[1]);
    Autopilot autopilot;
    game.enter(arguments[2], "");
    for (int frame = 0; frame < static_cast<int>(kLongestPlay / kFrame) && game.error().empty();
         ++frame) {
        game.play_frame(autopilot.steer(game));
        if (!game.is_won) continue;
        std::cout << "won\n";
        return 0;
    }

    if (game.error().empty()) {
        std::cerr << "stuck at " << game.feet.x << " " << game.feet.y << " " << game.feet.z << "\n";
    } else {
        std::cerr << game.error() << "\n";
    }
    return 1;
}
