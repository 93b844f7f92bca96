#pragma once

#include "runtime-loader/navigation/tile_check.hpp"

#include <levelpack/math.hpp>
#include <levelpack/result.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace levelpack::navigation {

/// Whether Detour's references have the bits for that many.
bool can_be_referenced(std::size_t tiles, std::size_t most_polygons_in_one);

/// Detour's mesh and query, over checked copies of some tiles. It is all in Detour's axes. The
/// cooker uses it too.
class TiledMesh {
public:
    struct Spot {
        dtPolyRef polygon = 0;
        Vec3 point;
    };

    /// An error's message goes on from "its navigation mesh".
    static Result<std::unique_ptr<TiledMesh>>
    load(std::span<const std::span<const std::byte>> tiles, const TileGrid& grid);

    dtNavMesh mesh;
    dtNavMeshQuery query;

    /// 0 when there is no such polygon.
    [[nodiscard]] dtPolyRef polygon_at(std::size_t tile, std::size_t index) const;
    /// On the ground, within a box that reaches so far from the point.
    [[nodiscard]] std::optional<Spot> nearest(Vec3 point, Vec3 reach,
                                              const dtQueryFilter& filter) const;
    /// The polygons to pass. Empty when there is no way.
    [[nodiscard]] std::vector<dtPolyRef> corridor(const Spot& from, const Spot& to,
                                                  const dtQueryFilter& filter);
    /// The shortest line through polygons of the ground.
    [[nodiscard]] std::vector<Vec3> corners(Vec3 from, Vec3 to,
                                            std::span<const dtPolyRef> polygons) const;

private:
    void join_far_ends();

    std::vector<dtTileRef> tiles_;
    Bounds bounds_;
    std::vector<dtPolyRef> room_for_corridor_;
};

} // namespace levelpack::navigation
