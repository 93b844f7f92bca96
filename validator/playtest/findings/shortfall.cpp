#include "validator/playtest/findings/shortfall.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

/// In heights of the body. What ends a life this near is what stops the player.
constexpr float kJustAhead = 1;
/// In heights of the body.
constexpr float kNearALift = 5;

class ShortfallFinder {
public:
    ShortfallFinder(const Survey& survey, const Prospect& reach, ThingId thing)
        : survey_(survey), stage_(survey.stage), graph_(survey.graph), reach_(reach),
          thing_(stage_.things[thing]) {
        float least = kUnlimited;
        for (PlaceId place = 0; place < graph_.places.size(); ++place) {
            const float distance = length(graph_.places[place].at.feet - thing_.position);
            if (distance >= least || !is_reached(place)) continue;
            nearest_ = graph_.places[place].at.feet;
            least = distance;
        }
    }

    [[nodiscard]] Shortfall run() const {
        if (std::optional<Shortfall> buried = burial()) return *buried;

        const std::string approach =
            fmt::format("the nearest that the player gets is {}{}", coordinates_of(nearest_),
                        survey_.objects_near(nearest_ + kUp * stage_.body.step));
        std::optional<Shortfall> cause = short_climb();
        if (!cause) cause = deadly_ground();
        if (!cause) cause = hollow_lift();
        if (cause) return {approach + ", and " + cause->text, cause->help};
        if (thing_.is_door)
            return {approach,
                    "a door is opened from within 1 m of where it is shut; for one that a "
                    "lever moves, use lc_travel and lc_needs without lc_door"};
        return {approach, "open a way to it, or mark the door, ladder or lift that leads there"};
    }

private:
    [[nodiscard]] bool is_reached(PlaceId place) const {
        return graph_.places[place].kind != Place::Kind::end &&
               reach_.has(survey_.puzzle.node_of(place));
    }

    [[nodiscard]] std::string coordinates_of(Vec3 point) const {
        return coordinates(survey_.frame.convert(point));
    }

    [[nodiscard]] std::optional<Shortfall> burial() const {
        // Its middle may well be in a collider of its own, so it is looked at from above its top.
        const Vec3 above = at_height(thing_.position, thing_.bounds.max.z + kOverAStep);
        const std::optional<RayHit> top = survey_.frame.cast(above, kUp, kUnlimited);
        if (!top || !stage_.is_inside_a_solid(above)) return std::nullopt;

        // So is all that is in a room whose faces point outward, and the player with it.
        const Vec3 waist = nearest_ + kUp * stage_.body.radius;
        if (stage_.is_inside_a_solid(waist)) return std::nullopt;
        return Shortfall{"it is inside " + quote(top->object), "move it into the open"};
    }

    /// The name of the ladder or lift that the place is on; else empty.
    [[nodiscard]] std::string_view climb_at(PlaceId id) const {
        const Place& place = graph_.places[id];
        if (place.kind == Place::Kind::held && stage_.things[place.thing].is_ladder)
            return stage_.things[place.thing].name;
        for (const Pose pose : graph_.settings[place.footing]) {
            const Mechanism& mechanism = stage_.mechanisms[pose.mechanism];
            if (mechanism.kind == Mechanism::Kind::lift) return mechanism.name;
        }
        return {};
    }

    /// A ladder or a lift that ends below the thing, with no floor at its top.
    [[nodiscard]] std::optional<Shortfall> short_climb() const {
        struct Climb {
            Vec3 top{0, 0, -kUnlimited};
            float highest_landing = -kUnlimited;
        };
        std::map<std::string_view, Climb> climbs;
        for (const Step& step : graph_.steps) {
            const std::string_view name = climb_at(step.from);
            if (name.empty() || !is_reached(step.from)) continue;
            Climb& climb = climbs[name];
            if (step.start.z > climb.top.z) climb.top = step.start;
            if (graph_.places[step.to].cells > 0 && step.is_sure && climb_at(step.to) != name)
                climb.highest_landing = std::max(climb.highest_landing, step.end.z);
        }

        std::optional<Shortfall> found;
        float least = kUnlimited;
        for (const auto& [name, climb] : climbs) {
            const bool leads_nowhere = climb.highest_landing < climb.top.z - stage_.body.step;
            const bool is_short = climb.top.z < thing_.bounds.min.z;
            const float distance = length(climb.top - thing_.position);
            if (!leads_nowhere || !is_short || distance >= least) continue;
            least = distance;
            found = {fmt::format("{} ends at {}, short of any floor", quote(name),
                                 coordinates_of(climb.top)),
                     fmt::format("make {} go all the way", quote(name))};
        }
        return found;
    }

    [[nodiscard]] std::optional<Shortfall> deadly_ground() const {
        const Vec3 way = thing_.position - nearest_;
        const float ahead = std::min(length(way), kJustAhead * stage_.body.height);
        const auto strides = static_cast<int>(std::ceil(ahead / stage_.body.radius));
        for (int stride = 1; stride <= strides; ++stride) {
            const Vec3 feet = nearest_ + normalized(flat(way)) *
                                             (static_cast<float>(stride) * stage_.body.radius);
            for (const ThingId id : stage_.things_near({feet, feet})) {
                const Thing& between = stage_.things[id];
                if ((!between.kills && between.teleport < 0) || !stage_.touches(id, feet)) continue;
                const std::string name = quote(between.name);
                return Shortfall{fmt::format("the {} {} is in the way",
                                             between.kills ? "kill zone" : "teleporter", name),
                                 fmt::format("make {} smaller, or add a way round it", name)};
            }
        }
        return std::nullopt;
    }

    /// One that is only drawn, and whose track passes where the player gets nearest.
    [[nodiscard]] std::optional<Shortfall> hollow_lift() const {
        const Bounds around = grown(stage_.bounds_at(nearest_), kNearALift * stage_.body.height);
        for (const MechanismId id : stage_.mechanisms.near(around)) {
            const Mechanism& lift = stage_.mechanisms[id];
            if (lift.kind != Mechanism::Kind::lift || lift.is_solid) continue;
            const bool has_a_load = std::ranges::count(stage_.things, id, &Thing::carrier) > 0;
            if (has_a_load) continue;
            const std::string name = quote(lift.name);
            return Shortfall{name + " has no collision, so it carries no one",
                             "parent a collider to " + name + ", or set its lc_solid"};
        }
        return std::nullopt;
    }

    const Survey& survey_;
    const Stage& stage_;
    const Graph& graph_;
    const Prospect& reach_;
    const Thing& thing_;
    Vec3 nearest_;
};

} // namespace

Shortfall shortfall_of(const Survey& survey, const Prospect& reach, ThingId thing) {
    return ShortfallFinder(survey, reach, thing).run();
}

} // namespace levelcook
