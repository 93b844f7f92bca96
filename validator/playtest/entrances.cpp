#include "validator/playtest/entrances.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/playtest/stage/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres above an eye from which the floor is looked for, in case it lies just on it.
constexpr float kAboveTheEye = 0.05F;

/// Where a body comes to rest, if it does and has room there.
std::optional<Player> settled_at(const Search& search, Vec3 feet) {
    if (search.stage.frame.bounds.empty()) return std::nullopt;
    Player player(search.stage, feet, search.stage.lowest_posture());
    player.settle();
    const bool survives = player.plays_on() || player.fate() == Player::Fate::teleported;
    if (!survives || !search.stage.fits(player.feet(), player.posture)) return std::nullopt;
    return player;
}

std::optional<Start> start_at(Search& search, const PlaySettings::Point& point,
                              const std::string& what, Diagnostics& out) {
    const std::optional<Player> player =
        settled_at(search, search.stage.frame.convert(point.position));
    if (player) return Start{search.atlas.arrive(*player), player->feet()};

    out.add(Code::play_no_start, point.where.about("", point.position),
            fmt::format("the player cannot stand at {}{}", coordinates(point.position), what),
            "give the position of the feet, over a floor and with room for the body");
    return std::nullopt;
}

Vec3 feet_of(const AssembledSpawn& spawn, const Assembly& assembly, const PlayFrame& frame) {
    const Vec3 point = frame.convert(spawn.position + spawn.offset);
    if (!assembly.play.spawn_is_eye) return point;
    const std::optional<RayHit> floor = frame.cast(point + kUp * kAboveTheEye, -kUp, kUnlimited);
    return floor ? floor->point : point;
}

/// Whether it has been reported.
bool report_deadly(const AssembledSpawn& spawn, Vec3 feet, const Assembly& assembly,
                   const Stage& stage, Diagnostics& out) {
    if (stage.frame.bounds.empty()) return false;
    Player player(stage, feet);
    player.settle();
    if (player.fate() != Player::Fate::killed) return false;

    out.add(Code::play_no_start, assembly.locate(spawn.node).about(spawn.name, spawn.position),
            fmt::format("{} {} puts the player in the kill zone {}", quote(spawn.name),
                        coordinates(spawn.position),
                        quote(stage.things[player.cause_of_fate()].name)),
            "move it onto safe ground");
    return true;
}

bool crosses(const Bounds& box, Vec3 from, Vec3 to) {
    constexpr int kPieces = 64;
    for (int sample = 0; sample < kPieces; ++sample) {
        Bounds piece;
        for (const int end : {sample, sample + 1})
            piece.add(from + (to - from) * (static_cast<float>(end) / kPieces));
        if (overlap(piece, box)) return true;
    }
    return false;
}

/// The marked object that a link stands for: one of its name, or a door that it goes through.
std::optional<std::int32_t> marked_object_of(const PlaySettings::Link& link,
                                             const Assembly& assembly, const Stage& stage) {
    const auto has_its_name = [&](std::int32_t node) {
        const AssembledNode& object = assembly.node_at(node);
        const Data* id = object.properties.find("metadata");
        const std::string name = fold_case(link.name);
        return !name.empty() &&
               (fold_case(object.name) == name || (id != nullptr && fold_case(id->text) == name));
    };
    const Vec3 waist = kUp * (stage.body.height / 2);
    const Vec3 from = stage.frame.convert(link.from.position) + waist;
    const Vec3 to = stage.frame.convert(link.to.position) + waist;
    // A longer one is a teleporter, which passes a door by chance.
    const bool is_short = length(to - from) < 4 * stage.body.height;

    for (const Mechanism& mechanism : stage.mechanisms.all()) {
        const bool is_its_door = mechanism.kind == Mechanism::Kind::door && is_short &&
                                 crosses(mechanism.stops[Mechanism::kAtRest].bounds, from, to);
        if (is_its_door || has_its_name(mechanism.node)) return mechanism.node;
    }
    for (const Thing& thing : stage.things)
        if ((thing.is_ladder || thing.teleport >= 0) && has_its_name(thing.node)) return thing.node;
    return std::nullopt;
}

} // namespace

float usual_height_of(const Assembly& assembly, const PlayFrame& frame) {
    if (!assembly.spawns.empty()) return frame.convert(assembly.spawns.front().position).z;
    return frame.bounds.empty() ? 0 : frame.bounds.center().z;
}

std::vector<Start> add_starts(const Assembly& assembly, Search& search, Diagnostics& out) {
    std::set<std::string> buried;
    for (const Diagnostic& each : out.sorted())
        if (each.code == Code::spawn_inside_solid) buried.insert(each.where.node);

    const Stage& stage = search.stage;
    std::vector<Start> starts;
    bool is_explained = false; // one cause gives one finding
    for (const AssembledSpawn& spawn : assembly.spawns) {
        if (!spawn.takes_player()) continue;
        const Vec3 feet = feet_of(spawn, assembly, stage.frame);
        const std::optional<Player> player = settled_at(search, feet);
        const bool is_buried = buried.contains(spawn.name) &&
                               (!player || !stage.has_room_at(player->feet(), player->posture));
        if (player && !is_buried) {
            starts.push_back(
                {search.atlas.arrive(*player), player->feet(), spawn.name, spawn.node});
        } else if (is_buried || report_deadly(spawn, feet, assembly, stage, out)) {
            is_explained = true;
        }
    }
    for (const PlaySettings::Point& point : assembly.play.starts)
        if (const std::optional<Start> start = start_at(search, point, "", out))
            starts.push_back(*start);

    if (starts.empty() && !is_explained) {
        const bool has_only_others =
            !assembly.spawns.empty() &&
            std::ranges::none_of(assembly.spawns, &AssembledSpawn::takes_player);
        out.add(Code::play_no_start, {.file = assembly.file},
                "the playtest has nowhere to start, so it proves nothing",
                has_only_others
                    ? "give one spawn the tag \"default\", or list a place in playtest.starts"
                    : "put a spawn over a floor, or list a place in playtest.starts");
    }
    return starts;
}

void add_other_spawns(const Assembly& assembly, Search& search) {
    for (const AssembledSpawn& spawn : assembly.spawns) {
        if (spawn.takes_player()) continue;
        const std::optional<Player> body =
            settled_at(search, feet_of(spawn, assembly, search.stage.frame));
        if (body && search.stage.has_room_at(body->feet(), body->posture))
            search.atlas.arrive(*body);
    }
}

void add_links(const Assembly& assembly, Search& search, Diagnostics& out) {
    for (std::uint32_t number = 0; number < assembly.play.links.size(); ++number) {
        const PlaySettings::Link& link = assembly.play.links[number];
        const std::string name = link.name.empty() ? "a link" : "the link " + quote(link.name);
        if (const std::optional<std::int32_t> node =
                marked_object_of(link, assembly, search.stage)) {
            const std::string& object = assembly.node_at(*node).name;
            out.add(Code::play_link_ignored, link.from.where.about(object, link.from.position),
                    fmt::format("{} is left out, since the playtest goes by the marks of {}", name,
                                quote(object)),
                    "remove it from playtest.links");
            continue;
        }

        const std::optional<Start> from =
            start_at(search, link.from, ", where " + name + " starts", out);
        const std::optional<Start> to = start_at(search, link.to, ", where " + name + " ends", out);
        if (!from || !to) continue;

        const auto add_way = [&](const Start& start, const Start& end) {
            search.add({.kind = Step::Kind::link,
                        .from = start.place,
                        .to = end.place,
                        .setting = search.graph.places[end.place].footing,
                        .subject = number,
                        .start = start.feet,
                        .end = end.feet});
        };
        add_way(*from, *to);
        if (!link.one_way) add_way(*to, *from);
    }
}

} // namespace levelcook
