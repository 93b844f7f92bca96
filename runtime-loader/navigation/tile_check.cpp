#include "runtime-loader/navigation/tile_check.hpp"

#include <DetourNavMesh.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

namespace levelpack::navigation {
namespace {

static_assert(sizeof(dtPolyRef) == 4, "packs hold tiles for a Detour without DT_POLYREF64");

/// Metres. Far past any level, and small enough for Detour to square.
constexpr float kFarthest = 1e7F;
constexpr float kSmallestTile = 1;    // metres
constexpr float kWidestLinkEnd = 100; // metres
constexpr std::size_t kCornersOfDetail = 3;

/// The three corners, and then two bits for each edge.
using DetailTriangle = std::array<unsigned char, 4>;

bool is_in_range(float metres) { return std::abs(metres) < kFarthest; }

/// A tile's arrays, in the order in which they lie.
struct TileParts {
    dtMeshHeader header{};
    std::vector<float> vertices;
    std::vector<dtPoly> polygons;
    std::vector<dtLink> links;
    std::vector<dtPolyDetail> details;
    std::vector<float> detail_vertices;
    std::vector<DetailTriangle> detail_triangles;
    std::vector<dtOffMeshConnection> connections;
};

/// Nothing unless its counts add up to its size.
std::optional<TileParts> parts_of(std::span<const std::byte> bytes) {
    TileParts parts;
    if (bytes.size() < sizeof parts.header) return std::nullopt;
    std::memcpy(&parts.header, bytes.data(), sizeof parts.header);
    bytes = bytes.subspan(sizeof parts.header);

    const auto take = [&]<class T>(std::vector<T>& records, std::int64_t count) {
        static_assert(sizeof(T) % 4 == 0, "Detour would pad it");
        if (count < 0 || static_cast<std::uint64_t>(count) > bytes.size() / sizeof(T)) return false;
        records.resize(static_cast<std::size_t>(count));
        const auto room = std::as_writable_bytes(std::span(records));
        std::ranges::copy(bytes.first(room.size()), room.begin());
        bytes = bytes.subspan(room.size());
        return true;
    };
    const dtMeshHeader& header = parts.header;
    const bool is_whole = take(parts.vertices, std::int64_t{3} * header.vertCount) &&
                          take(parts.polygons, header.polyCount) &&
                          take(parts.links, header.maxLinkCount) &&
                          take(parts.details, header.detailMeshCount) &&
                          take(parts.detail_vertices, std::int64_t{3} * header.detailVertCount) &&
                          take(parts.detail_triangles, header.detailTriCount) &&
                          take(parts.connections, header.offMeshConCount);
    if (!is_whole || !bytes.empty() || header.bvNodeCount != 0) return std::nullopt;
    return parts;
}

bool has_sound_counts(const dtMeshHeader& header) {
    return header.maxLinkCount > 0 && header.offMeshBase > 0 && header.polyCount < DT_EXT_LINK &&
           header.detailMeshCount == header.offMeshBase &&
           header.offMeshBase == header.polyCount - header.offMeshConCount;
}

bool lies_in_its_place(const TileParts& parts, const TileGrid& grid) {
    const dtMeshHeader& header = parts.header;
    const auto is_at = [&](int index, float origin, float low, float high) {
        const float edge = origin + static_cast<float>(index) * grid.tile_size;
        const float slack = grid.tile_size / 2;
        return index >= 0 && index < kMostTilesAcross && std::abs(low - edge) < slack &&
               std::abs(high - edge - grid.tile_size) < slack;
    };
    const std::array heights{header.bmin[1], header.bmax[1], header.walkableClimb};
    return header.layer == 0 && is_at(header.x, grid.origin.x, header.bmin[0], header.bmax[0]) &&
           is_at(header.y, grid.origin.z, header.bmin[2], header.bmax[2]) &&
           std::ranges::all_of(heights, is_in_range) &&
           std::ranges::all_of(parts.vertices, is_in_range) &&
           std::ranges::all_of(parts.detail_vertices, is_in_range);
}

bool polygon_is_sound(const dtPoly& polygon, bool is_ground, const dtMeshHeader& header) {
    const bool has_its_shape =
        is_ground ? polygon.getType() == DT_POLYTYPE_GROUND && polygon.vertCount >= 3 &&
                        polygon.vertCount <= DT_VERTS_PER_POLYGON
                  : polygon.getType() == DT_POLYTYPE_OFFMESH_CONNECTION && polygon.vertCount == 2;
    if (!has_its_shape) return false;

    constexpr int kSidesOfATile = 0b110; // 0, 2, 4 or 6
    for (int corner = 0; corner < polygon.vertCount; ++corner) {
        const int neighbour = polygon.neis[corner]; // from 1
        const bool is_in_next_tile = (neighbour & ~kSidesOfATile) == DT_EXT_LINK;
        const bool is_known =
            is_ground ? is_in_next_tile || neighbour <= header.offMeshBase : neighbour == 0;
        if (!is_known || polygon.verts[corner] >= header.vertCount) return false;
    }
    return true;
}

/// Detour takes it for granted that some triangle lies on the polygon's edge.
bool detail_is_sound(const dtPolyDetail& detail, const dtPoly& polygon, const TileParts& parts) {
    const std::uint64_t end_of_vertices = std::uint64_t{detail.vertBase} + detail.vertCount;
    const std::uint64_t end_of_triangles = std::uint64_t{detail.triBase} + detail.triCount;
    if (end_of_vertices * 3 > parts.detail_vertices.size() ||
        end_of_triangles > parts.detail_triangles.size())
        return false;

    constexpr unsigned kBoundaryBits = 0b010101;
    bool has_boundary = false;
    for (const DetailTriangle& triangle :
         std::span(parts.detail_triangles).subspan(detail.triBase, detail.triCount)) {
        const int highest = std::ranges::max(std::span(triangle).first<kCornersOfDetail>());
        if (highest >= polygon.vertCount + detail.vertCount) return false;
        has_boundary = has_boundary || (triangle[kCornersOfDetail] & kBoundaryBits) != 0;
    }
    return has_boundary;
}

bool connection_is_sound(const dtOffMeshConnection& connection, std::size_t polygon) {
    constexpr unsigned kLastSide = 7;
    constexpr unsigned kSameTile = 0xFF;
    return connection.poly == polygon && connection.flags == 0 &&
           (connection.side <= kLastSide || connection.side == kSameTile) && connection.rad >= 0 &&
           connection.rad < kWidestLinkEnd && std::ranges::all_of(connection.pos, is_in_range);
}

} // namespace

bool TileGrid::is_sound() const {
    return is_in_range(origin.x) && is_in_range(origin.y) && is_in_range(origin.z) &&
           tile_size >= kSmallestTile && is_in_range(tile_size);
}

std::string_view find_tile_fault(std::span<const std::byte> tile, const TileGrid& grid) {
    const std::optional<TileParts> parts = parts_of(tile);
    if (!parts || !has_sound_counts(parts->header)) return "has counts that do not add up";

    const dtMeshHeader& header = parts->header;
    if (header.magic != DT_NAVMESH_MAGIC || header.version != DT_NAVMESH_VERSION)
        return "is not of this Detour's format";
    if (!lies_in_its_place(*parts, grid)) return "is out of place";

    const std::size_t ground_count = parts->details.size();
    for (std::size_t index = 0; index < parts->polygons.size(); ++index) {
        const dtPoly& polygon = parts->polygons[index];
        const bool is_ground = index < ground_count;
        if (!polygon_is_sound(polygon, is_ground, header)) return "has a bad polygon";
        if (is_ground && !detail_is_sound(parts->details[index], polygon, *parts))
            return "has a bad detail mesh";
        if (!is_ground && !connection_is_sound(parts->connections[index - ground_count], index))
            return "has a bad off-mesh link";
    }
    return {};
}

} // namespace levelpack::navigation
