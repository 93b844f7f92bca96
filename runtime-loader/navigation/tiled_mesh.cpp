#include "runtime-loader/navigation/tiled_mesh.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/navigation/detour_space.hpp"

#include <DetourAlloc.h>
#include <DetourStatus.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <string>
#include <utility>

namespace levelpack::navigation {
namespace {

/// Of a reference's 32. Detour wants the other 10 for a serial number.
constexpr int kBitsForIndices = 22;
/// Detour's limit on the polygons that one search looks at.
constexpr std::size_t kMostNodes = 65535;
constexpr std::size_t kFewestNodes = 64;
/// A polygon on a tile's border is met once from each side.
constexpr std::size_t kNodesForAPolygon = 4;

dtMeshHeader header_of(std::span<const std::byte> tile) {
    dtMeshHeader header{};
    std::memcpy(&header, tile.data(), sizeof header);
    return header;
}

Error fault(const std::string& what) { return {ErrorCode::damaged, what}; }

/// `findNearestPoly` may miss a nearer one, and gives a far one if the box touches its bounds.
class NearestPolygon : public dtPolyQuery {
public:
    NearestPolygon(const dtNavMeshQuery& query, Vec3 point, Vec3 reach)
        : query_(query), point_(point), reach_(reach) {}

    void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* references,
                 int count) override {
        for (const dtPolyRef polygon : std::span(references, static_cast<std::size_t>(count))) {
            Floats closest{};
            query_.closestPointOnPoly(polygon, floats_of(point_).data(), closest.data(), nullptr);
            const Vec3 offset = point_at(closest.data()) - point_;
            const bool is_within = is_finite(offset) && largest(absolute(offset) - reach_) <= 0;
            if (is_within && (!best || length(offset) < length(best->point - point_)))
                best = {polygon, point_at(closest.data())};
        }
    }

    std::optional<TiledMesh::Spot> best;

private:
    const dtNavMeshQuery& query_;
    Vec3 point_;
    Vec3 reach_;
};

} // namespace

bool can_be_referenced(std::size_t tiles, std::size_t most_polygons_in_one) {
    const auto bits_for = [](std::size_t count) { return std::countr_zero(std::bit_ceil(count)); };
    return bits_for(tiles) + bits_for(most_polygons_in_one) <= kBitsForIndices;
}

Result<std::unique_ptr<TiledMesh>>
TiledMesh::load(std::span<const std::span<const std::byte>> tiles, const TileGrid& grid) {
    if (!grid.is_sound()) return fault("has a bad grid");
    std::size_t most_polygons = 1;
    std::size_t all_polygons = 0;
    for (const std::span<const std::byte> tile : tiles) {
        if (const std::string_view what = find_tile_fault(tile, grid); !what.empty())
            return fault("has a tile that " + std::string(what));
        const auto polygons = static_cast<std::size_t>(header_of(tile).polyCount);
        most_polygons = std::max(most_polygons, polygons);
        all_polygons += polygons;
    }
    if (!can_be_referenced(tiles.size(), most_polygons)) return fault("is too large");

    // Each index needs a bit at least.
    const dtNavMeshParams settings{
        .orig = {grid.origin.x, grid.origin.y, grid.origin.z},
        .tileWidth = grid.tile_size,
        .tileHeight = grid.tile_size,
        .maxTiles = static_cast<int>(std::max<std::size_t>(tiles.size(), 2)),
        .maxPolys = static_cast<int>(std::max<std::size_t>(most_polygons, 2))};
    auto loaded = std::make_unique<TiledMesh>();
    const Error out_of_memory(ErrorCode::io, "does not fit in memory");
    if (dtStatusFailed(loaded->mesh.init(&settings))) return out_of_memory;

    for (const std::span<const std::byte> tile : tiles) {
        auto* copy = static_cast<unsigned char*>(dtAlloc(tile.size(), DT_ALLOC_PERM));
        if (copy == nullptr) return out_of_memory;
        std::memcpy(copy, tile.data(), tile.size());
        if (dtStatusFailed(loaded->mesh.addTile(copy, static_cast<int>(tile.size()),
                                                DT_TILE_FREE_DATA, 0,
                                                &loaded->tiles_.emplace_back()))) {
            dtFree(copy);
            return fault("has two tiles in one place");
        }
        const dtMeshHeader header = header_of(tile);
        loaded->bounds_.add(Bounds{point_at(header.bmin), point_at(header.bmax)});
    }

    const std::size_t nodes =
        std::clamp(kNodesForAPolygon * all_polygons, kFewestNodes, kMostNodes);
    if (dtStatusFailed(loaded->query.init(&loaded->mesh, static_cast<int>(nodes))))
        return out_of_memory;
    loaded->room_for_corridor_.resize(nodes);
    loaded->join_far_ends();
    return loaded;
}

// Detour joins a link's end only in its own tile or the next, and a teleporter or a ferry goes
// farther. It has left the room for that.
void TiledMesh::join_far_ends() {
    for (const dtTileRef reference : tiles_) {
        // The tile is ours, and only Detour's accessor makes it const.
        auto& tile = *const_cast<dtMeshTile*>(mesh.getTileByRef(reference));
        for (const dtOffMeshConnection& connection :
             std::span(tile.offMeshCons, static_cast<std::size_t>(tile.header->offMeshConCount))) {
            dtPoly& polygon = tile.polys[connection.poly];
            bool has_end = false;
            for (unsigned link = polygon.firstLink; link != DT_NULL_LINK;
                 link = tile.links[link].next)
                has_end = has_end || tile.links[link].edge == 1;
            if (has_end || tile.linksFreeList == DT_NULL_LINK) continue;

            const Vec3 reach{connection.rad, tile.header->walkableClimb, connection.rad};
            const std::optional<Spot> end = nearest(point_at(&connection.pos[3]), reach, {});
            if (!end) continue;

            constexpr unsigned char kNoSide = 0xFF;
            const unsigned link = tile.linksFreeList;
            tile.linksFreeList = tile.links[link].next;
            tile.links[link] = {
                .ref = end->polygon, .next = polygon.firstLink, .edge = 1, .side = kNoSide};
            polygon.firstLink = link;
        }
    }
}

dtPolyRef TiledMesh::polygon_at(std::size_t tile, std::size_t index) const {
    if (tile >= tiles_.size()) return 0;
    const dtMeshTile* found = mesh.getTileByRef(tiles_[tile]);
    if (std::cmp_greater_equal(index, found->header->polyCount)) return 0;
    return mesh.getPolyRefBase(found) | static_cast<dtPolyRef>(index);
}

std::optional<TiledMesh::Spot> TiledMesh::nearest(Vec3 point, Vec3 reach,
                                                  const dtQueryFilter& filter) const {
    // Detour looks at every cell of the grid that the box covers, so the box is cut to the mesh.
    Bounds box{point - reach, point + reach};
    if (!is_finite(point) || !overlap(box, bounds_)) return std::nullopt;
    for (const std::size_t axis : {0U, 1U, 2U}) {
        box.min[axis] = std::max(box.min[axis], bounds_.min[axis] - 1);
        box.max[axis] = std::min(box.max[axis], bounds_.max[axis] + 1);
    }

    constexpr float kFarthestPoint = 1e9F; // metres: Detour squares its distances
    if (largest(absolute(point)) > kFarthestPoint) return std::nullopt;
    NearestPolygon search(query, point, reach);
    query.queryPolygons(floats_of(box.center()).data(), floats_of(box.size() / 2).data(), &filter,
                        &search);
    return search.best;
}

std::vector<dtPolyRef> TiledMesh::corridor(const Spot& from, const Spot& to,
                                           const dtQueryFilter& filter) {
    int count = 0;
    query.findPath(from.polygon, to.polygon, floats_of(from.point).data(),
                   floats_of(to.point).data(), &filter, room_for_corridor_.data(), &count,
                   static_cast<int>(room_for_corridor_.size()));
    const auto found = std::span(room_for_corridor_).first(static_cast<std::size_t>(count));
    if (found.empty() || found.back() != to.polygon) return {};
    return {found.begin(), found.end()};
}

std::vector<Vec3> TiledMesh::corners(Vec3 from, Vec3 to,
                                     std::span<const dtPolyRef> polygons) const {
    std::vector<Floats> found(polygons.size() + 2);
    int count = 0;
    query.findStraightPath(floats_of(from).data(), floats_of(to).data(), polygons.data(),
                           static_cast<int>(polygons.size()), found.front().data(), nullptr,
                           nullptr, &count, static_cast<int>(found.size()));

    std::vector<Vec3> points;
    for (const Floats& corner : std::span(found).first(static_cast<std::size_t>(count)))
        points.push_back(point_at(corner.data()));
    return points;
}

} // namespace levelpack::navigation
