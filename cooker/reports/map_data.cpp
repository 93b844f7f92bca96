#include "cooker/reports/map_data.hpp"

#include "cooker/job/job.hpp"
#include "cooker/reports/indexed_triangles.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/unicode.hpp"
#include "validator/playtest/findings/reach_map.hpp"
#include "validator/playtest/stage/play_frame.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

struct FamiliarSurface {
    std::string_view name;
    std::uint32_t color = 0;
};

/// A surface whose name starts with one of these gets the colour that one expects.
constexpr auto kFamiliarSurfaces = std::to_array<FamiliarSurface>({
    {"default", 0xC9C4B8},
    {"grass", 0x9CC27E},
    {"stone", 0xB4B7BD},
    {"wood", 0xCFA171},
    {"metal", 0x8CA6BE},
    {"water", 0x7DB9DE},
    {"sand", 0xE6D39A},
    {"dirt", 0xB08F6E},
    {"snow", 0xEDF1F5},
    {"ice", 0xBFE6EE},
    {"concrete", 0xA5A5A0},
});

constexpr std::array<std::uint32_t, 8> kOtherSurfaceColors{
    0xC7A4D4, 0x86C7B9, 0xE3A98F, 0xD6C26E, 0x9AA7E0, 0xDD9DB8, 0xAEC45F, 0x7FB0A0,
};

// The directions that outline a zone, in degrees. Sixty make a sphere look round. None lies along
// an axis, where two corners of an unturned box would tie.
constexpr int kFirstOutlineAngle = 1;
constexpr int kOutlineAngleStep = 6;

/// In heights of the player, over the highest reachable floor: below any ceiling that it fits
/// under.
constexpr float kCutAboveFloor = 0.75F;

std::uint32_t color_of_surface(std::string_view name, std::size_t index) {
    const std::string folded = fold_case(name);
    for (const FamiliarSurface& familiar : kFamiliarSurfaces) {
        if (folded.starts_with(familiar.name)) return familiar.color;
    }
    return kOtherSurfaceColors[index % kOtherSurfaceColors.size()];
}

class CollisionGatherer {
public:
    CollisionGatherer(const Pack& pack, const PlayFrame& frame, MapData& map)
        : pack_(pack), frame_(frame), map_(map) {}

    void run() {
        for (std::size_t i = 0; i < pack_.colliders().size(); ++i)
            place(add_shape({.collider = static_cast<std::int32_t>(i)}),
                  pack_.colliders()[i].surface, {});

        // The first solid copy of each asset is its shape, and the others are moved from there.
        std::map<std::uint32_t, std::pair<MapData::Placement, Matrix>> first_copies;
        for (std::size_t i = 0; i < pack_.instances().size(); ++i) {
            const Instance instance = pack_.instances()[i];
            if (!instance.collides) continue;

            const Matrix transform = instance.transform.as<double>();
            const auto [first, is_new] = first_copies.try_emplace(instance.asset);
            if (is_new)
                first->second = {add_shape({.instance = static_cast<std::int32_t>(i)}),
                                 inverse(transform)};
            const auto& [shape, into_asset] = first->second;
            place(shape, instance.surface, (transform * into_asset).as<float>());
        }

        const Bounds all = pack_.collision().bounds();
        if (!all.empty()) map_.bounds.add(Bounds{frame_.convert(all.min), frame_.convert(all.max)});
    }

private:
    MapData::Placement add_shape(ObjectId object) {
        std::vector<Triangle> triangles = pack_.collision().triangles(object);
        for (Triangle& corners : triangles)
            corners = frame_.convert(corners);
        const IndexedTriangles indexed = index_triangles(triangles);

        const auto first_triangle = static_cast<std::uint32_t>(map_.triangles.size());
        const auto first_vertex = static_cast<std::uint32_t>(map_.vertices.size());
        map_.vertices.insert(map_.vertices.end(), indexed.vertices.begin(), indexed.vertices.end());
        for (const auto& [a, b, c] : indexed.triangles)
            map_.triangles.push_back({first_vertex + a, first_vertex + b, first_vertex + c});
        return {.first_triangle = first_triangle,
                .triangle_count = static_cast<std::uint32_t>(triangles.size())};
    }

    /// `move` is in the pack's coordinates.
    void place(MapData::Placement shape, std::string_view surface, const Transform& move) {
        if (shape.triangle_count == 0) return;

        const auto next_index = static_cast<std::uint32_t>(map_.surfaces.size());
        const auto [entry, is_new] = index_of_surface_.try_emplace(surface, next_index);
        if (is_new)
            map_.surfaces.push_back({std::string(surface), color_of_surface(surface, next_index)});
        shape.surface = entry->second;

        const auto on_map = [&](Vec3 axis) {
            return frame_.convert(move.direction(frame_.convert(axis)));
        };
        shape.transform = {on_map({1, 0, 0}), on_map({0, 1, 0}), on_map({0, 0, 1}),
                           frame_.convert(move.origin)};
        map_.placements.push_back(shape);
    }

    const Pack& pack_;
    const PlayFrame& frame_;
    MapData& map_;
    std::map<std::string_view, std::uint32_t> index_of_surface_;
};

void add_spawn(const Pack& pack, const PlayFrame& frame, MapData& map) {
    const auto spawn = pack.spawn();
    if (!spawn) return;

    const Vec3 position = frame.convert(spawn->position);
    map.spawn = MapData::Spawn{position, frame.convert(spawn->facing)};
    map.bounds.add(position);
}

void add_props(const Pack& pack, const PlayFrame& frame, MapData& map) {
    for (const Instance& instance : pack.instances()) {
        const bool is_the_ground_itself = instance.collides && pack.kind() == PackKind::scene;
        if (is_the_ground_itself) continue;

        const Asset asset = pack.assets()[instance.asset];
        const Bounds placed = transformed(instance.transform.as<double>(), asset.bounds);
        const Vec3 size = frame.convert(placed.size());
        const float radius = std::max(0.0F, std::min(size.x, size.y) / 2);
        const Vec3 position = frame.convert(instance.position);

        map.props.push_back({std::string(instance.name), position, radius});
        map.bounds.add(position);
    }
}

/// The direction and the point are in the pack's coordinates.
Vec3 farthest_point(const Zone& zone, Vec3 direction) {
    const Transform& place = zone.transform;
    const Vec3 local{dot(direction, place.x), dot(direction, place.y), dot(direction, place.z)};
    if (zone.shape == Zone::Shape::sphere) return place.point(normalized(local));

    const auto sign = [](float value) { return std::copysign(1.0F, value); };
    return place.point({sign(local.x), sign(local.y), sign(local.z)});
}

/// A zone seen from above: its farthest point in each direction.
std::vector<Vec3> outline_of(const Zone& zone, const PlayFrame& frame) {
    constexpr int kAboutZ = 2;
    std::vector<Vec3> points;
    for (int degrees = kFirstOutlineAngle; degrees < 360; degrees += kOutlineAngleStep) {
        const Vec3 on_map = turning(kAboutZ, degrees).x.as<float>();
        const Vec3 point = frame.convert(farthest_point(zone, frame.convert(on_map)));
        if (points.empty() || points.back() != point) points.push_back(point);
    }
    return points;
}

/// A position in a prop's own model is not a place in the level.
bool has_place_in_level(const Diagnostic& diagnostic) {
    const Location& where = diagnostic.where;
    if (!where.position) return false;

    const bool is_in_text = where.line != 0;
    const bool is_in_level_model = fold_case(file_name_of(where.file)).starts_with("level_model");
    const bool is_from_playtest = info_of(diagnostic.code).name.starts_with("play-");
    return is_in_text || is_in_level_model || is_from_playtest;
}

void add_markers(const std::vector<Diagnostic>& diagnostics, const PlayFrame& frame, MapData& map) {
    for (std::size_t i = 0; i < diagnostics.size(); ++i) {
        if (!has_place_in_level(diagnostics[i])) continue;

        const Vec3 position = frame.convert(*diagnostics[i].where.position);
        map.markers.push_back({position, i});
        map.bounds.add(position);
    }
}

float height_of_cut(const MapData& map, const PlayerBody& player) {
    const float top = map.bounds.max.z;
    if (!map.reach) return top;

    assert(!map.reach->runs.empty());
    const ReachMap::Run highest = std::ranges::max(map.reach->runs, {}, &ReachMap::Run::height);
    return std::min(top, highest.height + kCutAboveFloor * player.height);
}

} // namespace

MapData gather_map(const Pack* pack, const JobResult& result) {
    MapData map;
    if (pack == nullptr) return map;

    constexpr float kAnyCellSize = 1; // the frame's axes are used here, and not its grid
    const PlayFrame frame(*pack, kAnyCellSize);

    CollisionGatherer(*pack, frame, map).run();
    add_spawn(*pack, frame, map);
    add_props(*pack, frame, map);
    for (const Zone& zone : pack->zones())
        map.zones.push_back({std::string(zone.name), outline_of(zone, frame)});
    add_markers(result.diagnostics, frame, map);

    if (result.reach && !result.reach->runs.empty()) map.reach = result.reach;
    map.cut = height_of_cut(map, pack->player());
    return map;
}

} // namespace levelcook
