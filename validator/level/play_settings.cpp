#include "validator/level/play_settings.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

// What can be simulated. The schema has reported a value past one, but it is read all the same.
constexpr float kLeastBodyRadius = 0.05F; // metres
constexpr float kMostBodyHeight = 50;     // metres
constexpr float kMostStep = 10;           // metres
constexpr float kMostJump = 50;           // metres
constexpr float kSlopeOfWall = 90;        // degrees
constexpr float kMostRunSpeed = 50;       // metres a second
constexpr float kLeastGravity = 0.1F;     // metres a second, each second
constexpr float kMostGravity = 200;       // the same

/// One of 0 means that it does not crouch.
bool has_sound_crouch(const PlayerBody& body) {
    return body.crouch == 0 || (body.crouch >= 2 * body.radius && body.crouch <= body.height);
}

bool is_sound(const PlayerBody& body) {
    const bool has_width = body.radius >= kLeastBodyRadius;
    const bool has_height = body.height >= 2 * body.radius && body.height <= kMostBodyHeight;
    const bool has_step = body.step >= 0 && body.step <= kMostStep;
    const bool has_jump = body.jump >= 0 && body.jump <= kMostJump;
    const bool has_slope = body.slope >= 0 && body.slope < kSlopeOfWall;
    const bool has_weight = body.gravity >= kLeastGravity && body.gravity <= kMostGravity;
    const bool has_crouch = has_sound_crouch(body);
    return has_width && has_height && has_step && has_jump && has_slope && has_weight && has_crouch;
}

/// One bit's number, or a list of them.
std::uint32_t mask_of_bits(const Json& bits) {
    constexpr std::int64_t kLastBit = 31;
    std::uint32_t mask = 0;
    for (const Json& bit : bits.is_array() ? bits.items() : std::span(&bits, 1))
        mask |= 1U << (bit.integer() & kLastBit);
    return mask;
}

void read_player(const JsonDocument& document, const Json& section, PlaySettings& settings,
                 Diagnostics& out) {
    const auto take = [&](float& field, std::string_view key) {
        field = static_cast<float>(section[key].number(field));
    };
    PlayerBody& body = settings.player;
    take(body.radius, "radius");
    take(body.height, "height");
    take(body.step, "step");
    take(body.slope, "slope");
    take(body.jump, "jump");
    take(body.gravity, "gravity");
    take(body.crouch, "crouch");
    if (const Json& bits = section["mask"]) body.mask = mask_of_bits(bits);
    take(settings.run_speed, "speed");
    settings.run_speed = std::clamp(settings.run_speed, 0.0F, kMostRunSpeed);

    // A schema cannot compare two values, and these two may come from different files.
    const std::string_view who = section.key();
    const float width = 2 * body.radius;
    const bool has_size = body.radius > 0 && body.height > 0;
    if (section && has_size && body.height < width) {
        out.add(Code::invalid_value, document.at_key(section),
                fmt::format("the {} is {} m tall and {} m wide, but a capsule cannot be wider "
                            "than it is tall",
                            who, rounded(body.height), rounded(width)),
                fmt::format("raise {0}.height, or lower {0}.radius", who));
    }
    if (section && has_size && body.height >= width && body.crouch > 0 && !has_sound_crouch(body)) {
        out.add(Code::invalid_value,
                section["crouch"] ? document.at(section["crouch"]) : document.at_key(section),
                fmt::format("{0}.crouch is {1} m, but it must be from the {0}'s width, {2} m, "
                            "to its height, {3} m",
                            who, rounded(body.crouch), rounded(width), rounded(body.height)),
                "give the height of the crouching body");
    }
}

Vec3 vector_or_zero(const Json& value) { return value.vector().value_or(Vec3d{}).as<float>(); }

PlaySettings::Point read_point(const JsonDocument& document, const Json& value) {
    return {vector_or_zero(value), document.at(value)};
}

PlaySettings::Accepted read_accepted(const Json& entry) {
    const Vec3 center = vector_or_zero(entry["center"]);
    const Vec3 half_extents = vector_or_zero(entry["half_extents"]);

    PlaySettings::Accepted accepted;
    accepted.area = {center - half_extents, center + half_extents};
    for (const Json& name : entry["codes"].items()) {
        if (const auto code = find_code(name.string())) accepted.codes.push_back(*code);
    }
    return accepted;
}

void read_playtest(const JsonDocument& document, const Json& section, PlaySettings& settings) {
    settings.open_edges = section["open_edges"].flag(settings.open_edges);
    for (const Json& start : section["starts"].items())
        settings.starts.push_back(read_point(document, start));
    for (const Json& link : section["links"].items()) {
        settings.links.push_back({.from = read_point(document, link["from"]),
                                  .to = read_point(document, link["to"]),
                                  .one_way = link["one_way"].flag(),
                                  .name = std::string(link["name"].string())});
    }
    for (const Json& entry : section["accept"].items())
        settings.accepted.push_back(read_accepted(entry));
}

} // namespace

bool PlaySettings::can_be_played() const { return applies && is_sound(player); }

void PlaySettings::read(const JsonDocument& document, const Json& owner, Diagnostics& out) {
    read_body(document, owner["player"], out);
    read_playtest(document, owner["playtest"], *this);
}

void PlaySettings::read_body(const JsonDocument& document, const Json& section, Diagnostics& out) {
    read_player(document, section, *this, out);
}

} // namespace levelcook
