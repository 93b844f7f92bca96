#include "cooker/reports/picture/map_data.hpp"

#include "cooker/job/job.hpp"
#include "cooker/reports/finding_order.hpp"
#include "cooker/reports/indexed_triangles.hpp"
#include "cooker/reports/palette.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/playtest/findings/reach_map.hpp"
#include "validator/playtest/stage/play_frame.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

// The directions that outline a zone, in degrees. Sixty make a sphere look round. None lies along
// an axis, where two corners of an unturned box would tie.
constexpr int kFirstOutlineAngle = 1;
constexpr int kOutlineAngleStep = 6;

/// In heights of the player, over the highest reachable floor: below any ceiling that it fits
/// under.
constexpr float kCutAboveFloor = 0.75F;

class CollisionGatherer {
public:
    CollisionGatherer(const Pack& pack, const PlayFrame& frame, MapData& map)
        : pack_(pack), frame_(frame), map_(map), colors_(palette::of_surfaces(pack)) {}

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
        if (is_new) map_.surfaces.push_back({std::string(surface), colors_.find(surface)->second});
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
    palette::Surfaces colors_;
    std::map<std::string_view, std::uint32_t> index_of_surface_;
};

void add_spawns(const Pack& pack, const PlayFrame& frame, MapData& map) {
    for (const Spawn& spawn : pack.spawns()) {
        const Vec3 position = frame.convert(spawn.position);
        map.spawns.push_back({std::string(spawn.name), position, frame.convert(spawn.facing)});
        map.bounds.add(position);
    }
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

        map.props.push_back({position, radius});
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

void add_markers(const std::vector<Diagnostic>& diagnostics, const PlayFrame& frame, MapData& map) {
    for (std::size_t i = 0; i < diagnostics.size(); ++i) {
        if (!diagnostics[i].where.position || !is_about_the_level(diagnostics[i])) continue;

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

MapData gather_map(std::string_view source, const Pack* pack, const JobResult& result) {
    MapData map;
    map.title = fmt::format("{}: the cook {}.", source, result.succeeded ? "passed" : "failed");
    if (result.accepted_areas > 0)
        map.title += fmt::format(" Its playtest.accept waives findings in {}.",
                                 count_of(result.accepted_areas, "area"));
    if (pack == nullptr) return map;

    constexpr float kAnyCellSize = 1; // the frame's axes are used here, and not its grid
    const PlayFrame frame(*pack, kAnyCellSize);

    CollisionGatherer(*pack, frame, map).run();
    add_spawns(*pack, frame, map);
    add_props(*pack, frame, map);
    for (const Zone& zone : pack->zones()) {
        map.zones.push_back({std::string(zone.name), outline_of(zone, frame)});
        for (const Vec3 point : map.zones.back().points)
            map.bounds.add(point);
    }
    add_markers(result.diagnostics, frame, map);

    if (result.reach && !result.reach->runs.empty()) map.reach = result.reach;
    map.cut = height_of_cut(map, pack->player());
    return map;
}

} // namespace levelcook
