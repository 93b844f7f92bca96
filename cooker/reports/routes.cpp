#include "cooker/reports/routes.hpp"

#include "validator/base/wording.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace levelcook {

namespace {

void write_reach(JsonWriter& json, std::span<const FloorPatch> patches) {
    const auto list = json.array("reach");
    for (const FloorPatch& patch : patches) {
        const auto object = json.object();
        json.member("from", patch.from).member("to", patch.to).member("trap", patch.is_trap);
    }
}

} // namespace

void write_legs(JsonWriter& json, std::span<const Leg> legs) {
    const auto list = json.array("legs");
    for (const Leg& leg : legs) {
        const auto object = json.object();
        json.member("kind", name_of(leg.kind));
        json.member_unless_empty("object", leg.object);

        const auto points = json.array("points");
        for (const levelpack::Vec3 point : leg.points)
            json.value(point);
    }
}

void write_playtest(JsonWriter& json, const std::optional<PlaySummary>& play, bool with_reach) {
    const auto object = json.object("playtest");
    json.member("played", play.has_value());
    json.member("floor_reached", play ? play->floor_reached : 0.0F);
    if (with_reach)
        write_reach(json, play ? std::span(play->reach) : std::span<const FloorPatch>());

    const auto routes = json.array("routes");
    if (!play) return;
    for (const Route& route : play->routes) {
        const auto entry = json.object();
        json.member("goal", route.goal);
        json.member_unless_empty("spawn", route.spawn);
        write_legs(json, route.legs);
    }
}

std::string floor_share(const PlaySummary& play) {
    constexpr long kWhole = 100; // per cent
    const long least = play.floor_reached > 0 ? 1 : 0;
    const long most = play.floor_reached < 1 ? kWhole - 1 : kWhole;
    const long nearest = std::lround(play.floor_reached * static_cast<float>(kWhole));
    return fmt::format("{}%", std::clamp(nearest, least, most));
}

std::string describe(const PlaySummary& play) {
    std::string floor = "the player reaches " + floor_share(play) + " of the floor";
    if (play.goals == 0) return floor;

    const std::string all = count_of(play.goals, "goal");
    if (play.routes.size() == play.goals) return floor + ", and " + all;
    return fmt::format("{}, and {} of {}", floor, play.routes.size(), all);
}

} // namespace levelcook
