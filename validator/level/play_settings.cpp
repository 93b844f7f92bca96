#include "validator/level/play_settings.hpp"

namespace levelcook {

using namespace levelpack;

void PlaySettings::read(const JsonDocument& document, const Json& owner, Diagnostics& out) {
    const Json &body = owner["player"], &playtest = owner["playtest"];
    const auto take = [&](float& field, std::string_view key) {
        field = static_cast<float>(body[key].number(field));
    };
    take(player.radius, "radius");
    take(player.height, "height");
    take(player.step, "step");
    take(player.slope, "slope");
    take(player.jump, "jump");
    take(run_speed, "speed");
    run_speed = std::clamp(run_speed, 0.0F, 50.0F);
    if (body && player.radius > 0 && player.height > 0 && player.height < 2 * player.radius)
        out.add(Code::invalid_value, document.at_key(body),
                fmt::format("the player is {} m tall and {} m wide, but a capsule cannot be wider "
                            "than it is tall",
                            rounded(player.height), rounded(2 * player.radius)),
                "raise player.height, or lower player.radius");

    const auto vector = [](const Json& value) {
        return value.vector().value_or(Vec3d{}).as<float>();
    };
    const auto point = [&](const Json& value) { return Point{vector(value), document.at(value)}; };
    open_edges = playtest["open_edges"].flag(open_edges);
    for (const Json& start : playtest["starts"].items())
        starts.push_back(point(start));
    for (const Json& link : playtest["links"].items())
        links.push_back({point(link["from"]), point(link["to"]), link["one_way"].flag()});
    for (const Json& area : playtest["accept"].items()) {
        const Vec3 center = vector(area["center"]), half = vector(area["half_extents"]);
        Accepted& added = accepted.emplace_back(Accepted{{center - half, center + half}, {}});
        for (const Json& name : area["codes"].items())
            if (const auto code = find_code(name.string())) added.codes.push_back(*code);
    }
}

} // namespace levelcook
