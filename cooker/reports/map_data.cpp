#include "cooker/reports/map_data.hpp"

#include "validator/base/weld.hpp"
#include "validator/playtest/play_frame.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

// A surface with a familiar name gets the colour that one expects.
std::uint32_t color_of(std::string_view surface, std::size_t index) {
    constexpr auto kFamiliar =
        std::to_array<std::pair<std::string_view, std::uint32_t>>({{"default", 0xC9C4B8},
                                                                   {"grass", 0x9CC27E},
                                                                   {"stone", 0xB4B7BD},
                                                                   {"wood", 0xCFA171},
                                                                   {"metal", 0x8CA6BE},
                                                                   {"water", 0x7DB9DE},
                                                                   {"sand", 0xE6D39A},
                                                                   {"dirt", 0xB08F6E},
                                                                   {"snow", 0xEDF1F5},
                                                                   {"ice", 0xBFE6EE},
                                                                   {"concrete", 0xA5A5A0}});
    constexpr std::array<std::uint32_t, 8> kOthers{0xC7A4D4, 0x86C7B9, 0xE3A98F, 0xD6C26E,
                                                   0x9AA7E0, 0xDD9DB8, 0xAEC45F, 0x7FB0A0};
    for (const auto& [name, color] : kFamiliar)
        if (fold_case(surface).starts_with(name)) return color;
    return kOthers[index % kOthers.size()];
}

void add_collision(const Pack& pack, const PlayFrame& frame, MapData& map) {
    const auto triangles = frame.collision.triangles_in(frame.collision.bounds());
    Welder welder(3 * triangles.size());
    std::map<std::string_view, std::uint16_t> surfaces;
    for (const auto& each : triangles) {
        const std::string_view surface =
            each.instance >= 0 ? pack.instances()[static_cast<std::size_t>(each.instance)].surface
                               : pack.colliders()[static_cast<std::size_t>(each.collider)].surface;
        const auto [known, is_new] = surfaces.try_emplace(surface, surfaces.size());
        if (is_new) map.surfaces.emplace_back(surface, color_of(surface, known->second));
        const Triangle t = frame.convert(each.corners);
        const auto number = [&](std::size_t i) {
            return welder.add(std::bit_cast<Welder::Key>(t[i]));
        };
        map.triangles.push_back({number(0), number(1), number(2)});
        map.surface_of_triangle.push_back(known->second);
    }
    for (const Welder::Key& key : welder.keys())
        map.bounds.add(map.vertices.emplace_back(std::bit_cast<Vec3>(key)));
}

// The outline of a volume from above: its farthest point in each direction.
std::vector<Vec3> outline_of(const Zone& zone, const PlayFrame& frame) {
    std::vector<Vec3> points;
    const Transform& t = zone.transform;
    for (int degrees = 1; degrees < 360; degrees += 6) {
        const Vec3 way = frame.convert(turning(2, degrees).x.as<float>());
        const Vec3 local{dot(way, t.x), dot(way, t.y), dot(way, t.z)};
        const Vec3 corner{std::copysign(1.0F, local.x), std::copysign(1.0F, local.y),
                          std::copysign(1.0F, local.z)};
        const Vec3 point =
            frame.convert(t.point(zone.shape == Zone::Shape::sphere ? normalized(local) : corner));
        if (points.empty() || points.back() != point) points.push_back(point);
    }
    return points;
}

} // namespace

MapData gather_map(const Pack* pack, const JobResult& result) {
    MapData map;
    if (pack == nullptr) return map;
    const PlayFrame frame(*pack, 1);
    add_collision(*pack, frame, map);
    if (result.reach && !result.reach->runs.empty()) map.reach = result.reach;
    if (const auto spawn = pack->spawn()) {
        map.spawn = {frame.convert(spawn->position), frame.convert(spawn->facing)};
        map.bounds.add(map.spawn->first);
    }
    for (const Instance& instance : pack->instances()) {
        if (instance.collides && pack->kind() == PackKind::scene)
            continue; // those are the map itself
        const Vec3 size = frame.convert(
            transformed(instance.transform.as<double>(), pack->assets()[instance.asset].bounds)
                .size());
        map.props.push_back({std::string(instance.name), frame.convert(instance.position),
                             std::max(0.0F, std::min(size.x, size.y) / 2)});
        map.bounds.add(map.props.back().position);
    }
    for (const Zone& zone : pack->zones())
        map.zones.push_back({std::string(zone.name), outline_of(zone, frame)});
    for (std::size_t i = 0; i < result.diagnostics.size(); ++i) {
        const Location& where = result.diagnostics[i].where;
        // A position in a prop's own file is not a place in the level.
        const bool in_prop = where.line == 0 &&
                             !fold_case(file_name_of(where.file)).starts_with("level_model") &&
                             !info_of(result.diagnostics[i].code).name.starts_with("play-");
        if (!where.position || in_prop) continue;
        map.markers.push_back({frame.convert(*where.position), i});
        map.bounds.add(map.markers.back().position);
    }
    map.cut = map.bounds.max.z;
    if (map.reach)
        map.cut =
            std::min(map.cut, std::ranges::max(map.reach->runs, {}, &ReachMap::Run::height).height +
                                  0.75F * pack->player().height);
    return map;
}

} // namespace levelcook
