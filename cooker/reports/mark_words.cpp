#include "cooker/reports/mark_words.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

void add_phrase(std::string& words, std::string_view phrase) {
    if (!words.empty()) words += ", ";
    words += phrase;
}

std::string_view node_name(const Pack& pack, std::int64_t node) {
    return pack.nodes()[static_cast<std::size_t>(node)].name;
}

} // namespace

std::array<std::pair<std::string_view, bool>, 7> meanings_of(const Mark& mark) {
    return {{{"door", mark.door},
             {"ladder", mark.ladder},
             {"kill", mark.kill},
             {"swim", mark.swim},
             {"goal", mark.goal},
             {"passable", mark.passable},
             {"needed", mark.needed}}};
}

std::string in_words(const Pack& pack, const Body& body) {
    std::string words;
    const auto mention = [&](std::size_t count, std::string_view noun) {
        if (count > 0) add_phrase(words, count_of(count, noun));
    };
    mention(body.colliders.size(), "collider");
    mention(body.instances.size(), "prop");
    mention(body.zones.size(), "zone");
    if (words.empty()) words = "nothing solid";

    if (body.parent >= 0)
        add_phrase(words,
                   "inside " + quote(pack.bodies()[static_cast<std::size_t>(body.parent)].name));
    if (!body.track.empty()) {
        const TrackKey end = body.track[body.track.size() - 1];
        add_phrase(words, fmt::format("a track of {} s to {}", rounded(body.duration()),
                                      coordinates(end.position)));
        const double degrees =
            2 * std::acos(std::min(std::abs(end.turn.w), 1.0F)) / kRadiansPerDegree;
        if (degrees >= 1) add_phrase(words, fmt::format("turned by {:.0f}°", degrees));
    }
    return words;
}

std::string in_words(const Pack& pack, const Mark& mark) {
    std::string words;
    for (const auto& [meaning, applies] : meanings_of(mark))
        if (applies) add_phrase(words, meaning);

    std::vector<std::string> needs;
    for (const std::uint32_t node : mark.needs)
        needs.emplace_back(node_name(pack, node));
    if (!needs.empty()) add_phrase(words, "needs " + quote_list(needs, needs.size()));

    if (mark.teleport >= 0)
        add_phrase(words, "teleports to " + quote(node_name(pack, mark.teleport)));
    if (!mark.exit.empty()) add_phrase(words, "exit to " + quote(mark.exit));
    if (!mark.arrive.empty()) words += " at " + quote(mark.arrive);
    return words;
}

std::string in_words(const Pack& /*pack*/, const Path& path) {
    float metres = 0;
    for (std::size_t i = path.closed ? 0 : 1; i < path.points.size(); ++i)
        metres +=
            length(path.points[i] - path.points[(i + path.points.size() - 1) % path.points.size()]);
    return fmt::format("{}, {} m, {}", count_of(path.points.size(), "point"), rounded(metres),
                       path.closed ? "closed" : "open");
}

std::string in_words(const Pack& /*pack*/, const Spawn& spawn) {
    std::string words = fmt::format("{} at {} facing {}", spawn.tag, coordinates(spawn.position),
                                    coordinates(spawn.facing));
    if (spawn.priority != 0) add_phrase(words, fmt::format("priority {}", spawn.priority));
    return words;
}

std::string in_words(const Pack& /*pack*/, const Light& light) {
    constexpr std::array kKinds{"directional", "point", "spot"};
    std::string words =
        fmt::format("{}, intensity {}, colour {}", kKinds.at(static_cast<std::size_t>(light.kind)),
                    rounded(light.intensity), coordinates(light.color));
    if (light.kind != Light::Kind::directional)
        add_phrase(words, "at " + coordinates(light.position));
    if (light.kind != Light::Kind::point)
        add_phrase(words, "facing " + coordinates(light.direction));
    if (light.kind == Light::Kind::spot)
        add_phrase(words, fmt::format("a cone of {}° to {}°", rounded(light.inner_spot_angle),
                                      rounded(light.spot_angle)));
    if (light.range > 0) add_phrase(words, fmt::format("range {} m", rounded(light.range)));
    return words;
}

std::string in_words(const Pack& /*pack*/, const Camera& camera) {
    const std::string view =
        camera.view_height > 0 ? rounded(camera.view_height) + " m" : rounded(camera.fov) + "°";
    return fmt::format("a view of {} at {} facing {}, from {} to {} m", view,
                       coordinates(camera.position), coordinates(camera.direction),
                       rounded(camera.near_plane), rounded(camera.far_plane));
}

std::string in_words(const PlayerBody& player) {
    return fmt::format(
        "radius {}, height {}, crouch {}, step {}, slope {}, jump {}, gravity {}, mask {:#x}",
        rounded(player.radius), rounded(player.height), rounded(player.crouch),
        rounded(player.step), rounded(player.slope), rounded(player.jump), rounded(player.gravity),
        player.mask);
}

} // namespace levelcook
