#include "validator/playtest/moves/glide.hpp"

#include "validator/playtest/stage/lattice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <optional>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres a second, in a replay.
constexpr float kGlideSpeed = 2;
/// Metres. The edge of the water, or of a ladder's reach, is found to within this.
constexpr float kPrecision = 0.01F;
/// Enough for two sides of a hatch, and back.
constexpr int kMostSidesteps = 3;
/// Of a contact's normal, across the way. With less it is a wall, and no edge to get round.
constexpr float kLeastSlant = 0.05F;
/// Metres over the player's step that it may climb out by, for the rounding of the surface.
constexpr float kStepSlack = 0.03F;

constexpr std::array kDirections{Vec3{0, 0, 1},  Vec3{0, 0, -1}, Vec3{1, 0, 0},
                                 Vec3{-1, 0, 0}, Vec3{0, 1, 0},  Vec3{0, -1, 0}};

bool is_held_at(const Stage& stage, Vec3 feet, Posture posture) {
    return std::ranges::any_of(stage.things_near({feet, feet}), [&](ThingId id) {
        return stage.things[id].holds_the_player() && stage.touches(id, feet, posture);
    });
}

/// `to`, or where the way there stops being held: just inside going up, and else just outside.
Vec3 cut_at_edge(const Player& player, Vec3 to) {
    if (is_held_at(player.stage(), to, player.posture)) return to;
    Vec3 inside = player.feet();
    Vec3 outside = to;
    const auto halvings =
        static_cast<int>(std::ceil(std::log2(1 + length(to - inside) / kPrecision)));
    for (int halving = 0; halving < halvings; ++halving) {
        const Vec3 middle = (inside + outside) * 0.5F;
        (is_held_at(player.stage(), middle, player.posture) ? inside : outside) = middle;
    }
    return to.z > player.feet().z ? inside : outside;
}

/// Where to start from instead, to get past the edges that are in the way, as those of a hatch.
std::optional<Vec3> way_round(const Player& player, Vec3 motion) {
    const Stage& stage = player.stage();
    const Vec3 direction = normalized(motion);
    Vec3 start = player.feet();
    for (int sidestep = 0; sidestep <= kMostSidesteps; ++sidestep) {
        Capsule body = stage.capsule_at(start, player.posture);
        body.radius += kEdgeClearance / 2;
        const std::optional<SweepHit> hit = stage.frame.sweep(body, motion);
        if (!hit) return sidestep > 0 ? std::optional(start) : std::nullopt;

        const Vec3 across = hit->normal - direction * dot(hit->normal, direction);
        if (length(across) < kLeastSlant) break;
        start += normalized(across) * (stage.body.radius * (1 - length(across)) + kEdgeClearance);
    }
    return std::nullopt;
}

/// By `via` to `aim`, and down from there if nothing holds it.
void glide_along(Player& player, Step& step, Vec3 via, Vec3 motion) {
    if (via != player.feet()) player.move(via - player.feet());
    step.via = player.feet();
    if (player.plays_on()) player.move(motion);
    step.aim = player.plays_on() ? player.feet() : step.via + motion;
    player.fall();
}

class Glides {
public:
    Glides(Search& search, PlaceId from)
        : search_(search), stage_(search.stage), place_(search.graph.places[from]),
          plan_{.kind = Step::Kind::glide,
                .posture = search.stage.lowest_posture(),
                .from = from,
                .subject = place_.thing,
                .start = place_.at.feet},
          stride_(search.atlas.stride_at(place_.at.feet, place_.thing)) {}

    void try_toward(Vec3 direction) {
        const Vec3 goal = next_box_toward(direction);
        if (assumes(goal, direction)) return;

        bool is_blocked = false;
        attempt([&](Player& player, Step& step) {
            const Vec3 motion = cut_at_edge(player, goal) - step.start;
            if (length(motion) < kPrecision / 2) return false;
            glide_along(player, step, step.start, motion);
            is_blocked = is_blocked || dot(step.aim - step.start - motion, direction) < -kPrecision;
            return true;
        });
        if (!is_blocked) return;

        attempt([&](Player& player, Step& step) { return sidestep(player, step, goal); });
        const bool can_step_out = place_.is_brink || !stage_.things[place_.thing].is_water;
        if (direction.z == 0 && can_step_out)
            attempt([&](Player& player, Step& step) { return step_out(player, step, direction); });
    }

private:
    template <class Move> void attempt(Move move) {
        search_.attempt(plan_, Lifts::every_stop, [&](Player& player, Step& step) {
            player.takes_ladders = true;
            return player.holder() != kNone && move(player, step);
        });
    }

    /// Along one axis, to the middle of the next box of the lattice.
    [[nodiscard]] Vec3 next_box_toward(Vec3 direction) const {
        Vec3 goal = plan_.start;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (direction[axis] == 0) continue;
            const float spacing = direction.z != 0 ? stage_.body.radius : stride_;
            const double box = lattice_index(goal[axis], spacing) + double{direction[axis]};
            goal[axis] = static_cast<float>((box + 0.5) * spacing);
        }
        return goal;
    }

    bool assumes(Vec3 goal, Vec3 direction) {
        const bool stays_on_top = place_.is_brink && direction.z == 0;
        const PlaceId there = search_.atlas.find_held(goal, stride_, stays_on_top);
        if (there == kNone || !search_.areas.are_one(plan_.from, there)) return false;
        if (!search_.is_undisturbed(plan_.from, plan_.start, goal)) return false;

        Step step = plan_;
        step.to = there;
        step.via = step.start;
        step.end = search_.graph.places[there].at.feet;
        step.aim = step.end;
        search_.assume(step);
        return true;
    }

    bool sidestep(Player& player, Step& step, Vec3 goal) const {
        const Vec3 motion = cut_at_edge(player, goal) - step.start;
        const std::optional<Vec3> via = way_round(player, motion);
        if (!via || !is_held_at(stage_, *via, player.posture)) return false;
        glide_along(player, step, *via, motion);
        return true;
    }

    bool step_out(Player& player, Step& step, Vec3 direction) const {
        const PlayerBody& body = stage_.body;
        player.takes_ladders = false;
        glide_along(player, step, step.start + kUp * (body.step + kPrecision),
                    direction * (2 * body.radius));
        if (!player.plays_on() || !player.ground()) return false;
        step.is_sure = player.ground()->point.z <= step.start.z + body.step + kStepSlack;
        return true;
    }

    Search& search_;
    Stage& stage_;
    const Place& place_;
    Step plan_;
    float stride_;
};

} // namespace

void try_taking_hold(Search& search, PlaceId from) {
    const Place& place = search.graph.places[from];
    const Vec3 feet = place.at.feet;
    const auto holds = [&](ThingId id) { return search.stage.things[id].holds_the_player(); };
    if (std::ranges::none_of(search.stage.things_near({feet, feet}), holds)) return;

    const Step plan{.kind = Step::Kind::glide,
                    .posture = place.posture,
                    .from = from,
                    .setting = place.footing,
                    .start = feet,
                    .via = feet,
                    .aim = feet};
    search.attempt(plan, Lifts::every_stop, [](Player& player, Step& step) {
        player.takes_ladders = true;
        step.subject = player.holder();
        return step.subject != kNone;
    });
}

void try_glides(Search& search, PlaceId from) {
    Glides glides(search, from);
    for (const Vec3 direction : kDirections)
        glides.try_toward(direction);
}

void glide_to(Player& player, Vec3 point) {
    constexpr float kThere = 0.001F; // metres
    player.upward_speed = 0;
    for (float distance = length(point - player.feet()); distance > kThere && player.plays_on();) {
        player.move((point - player.feet()) * std::min(kGlideSpeed * kFrame / distance, 1.0F));
        const float left = length(point - player.feet());
        if (left > distance - kThere) return;
        distance = left;
    }
}

} // namespace levelcook
