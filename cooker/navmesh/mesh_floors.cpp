#include "cooker/navmesh/mesh_floors.hpp"

#include "runtime-loader/navigation/detour_space.hpp"

#include <levelpack/nav_data.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;
using navigation::TiledMesh;

MeshFloors::MeshFloors(const NavSite& site, std::span<const NavTile> tiles,
                       std::unique_ptr<TiledMesh> mesh)
    : site_(site), mesh_(std::move(mesh)) {
    for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) {
        const auto& doors = tiles[tile].doors_of_polygons();
        for (std::size_t index = 0; index < doors.size(); ++index) {
            const dtPolyRef polygon = mesh_->polygon_at(tile, index);
            polygons_[polygon] = {tile, &doors[index]};
            if (!doors[index].empty())
                mesh_->mesh.setPolyFlags(polygon, nav_flag_of(Gait::walk) | kNavShut);
        }
    }

    std::uint32_t islands = 0;
    for (const auto& [reference, polygon] : polygons_)
        if (polygon.island == kNone) flood(reference, islands++);
}

void MeshFloors::flood(dtPolyRef start, std::uint32_t island) {
    const levelcook::Doors& doors = *polygons_.at(start).doors;
    for (std::vector<dtPolyRef> edge{start}; !edge.empty();) {
        const dtPolyRef reference = edge.back();
        edge.pop_back();
        Polygon& known = polygons_.at(reference);
        if (known.island != kNone || *known.doors != doors) continue;
        known.island = island;

        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh_->mesh.getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
        for (unsigned link = polygon->firstLink; link != DT_NULL_LINK;
             link = tile->links[link].next)
            edge.push_back(tile->links[link].ref);
    }
}

Vec3 MeshFloors::middle_of(dtPolyRef reference) const {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    mesh_->mesh.getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
    Vec3 sum;
    for (const std::size_t vertex : std::span(polygon->verts, polygon->vertCount))
        sum += navigation::point_at(&tile->verts[3 * vertex]);
    return sum / static_cast<float>(polygon->vertCount);
}

std::optional<Landing> MeshFloors::landing_near(Vec3 feet, float reach) const {
    const float height = std::max(site_.body.step, site_.body.radius) * 0.75F;
    const auto spot = mesh_->nearest(site_.to_detour.point(feet), {reach, height, reach}, {});
    if (!spot) return std::nullopt;

    // A point on an edge might be taken for one of the next polygon, or of the next tile.
    const Vec3 inward = middle_of(spot->polygon) - spot->point;
    const Vec3 inside = spot->point + normalized(inward) * std::min(length(inward), site_.cell / 4);
    return Landing{site_.from_detour.point(inside), spot->polygon,
                   polygons_.at(spot->polygon).island};
}

bool MeshFloors::has_walk(const Landing& from, const Landing& to, float metres, Doors doors) {
    dtQueryFilter filter;
    if (doors == Doors::shut && polygons_.at(from.polygon).doors->empty())
        filter.setExcludeFlags(kNavShut);

    const TiledMesh::Spot start{from.polygon, site_.to_detour.point(from.point)};
    const TiledMesh::Spot end{to.polygon, site_.to_detour.point(to.point)};
    const std::vector<dtPolyRef> corridor = mesh_->corridor(start, end, filter);
    if (corridor.empty()) return false;

    const std::vector<Vec3> corners = mesh_->corners(start.point, end.point, corridor);
    for (std::size_t i = 1; i < corners.size(); ++i)
        metres -= length(corners[i] - corners[i - 1]);
    return metres >= 0;
}

std::uint32_t MeshFloors::tile_of(const Landing& landing) const {
    return polygons_.at(landing.polygon).tile;
}

} // namespace levelcook
