#pragma once

#include "cooker/navmesh/nav_site.hpp"
#include "cooker/navmesh/nav_tile.hpp"
#include "runtime-loader/navigation/tiled_mesh.hpp"
#include "validator/playtest/passages.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>

namespace levelcook {

/// A mesh that has no links yet, for the search for them to ask.
class MeshFloors : public Floors {
public:
    /// `mesh` is of those tiles, in their order.
    MeshFloors(const NavSite& site, std::span<const NavTile> tiles,
               std::unique_ptr<levelpack::navigation::TiledMesh> mesh);

    [[nodiscard]] std::optional<Landing> landing_near(levelpack::Vec3 feet,
                                                      float reach) const override;
    [[nodiscard]] bool has_walk(const Landing& from, const Landing& to, float metres,
                                Doors doors) override;

    /// An index into the tiles.
    [[nodiscard]] std::uint32_t tile_of(const Landing& landing) const;

private:
    void flood(dtPolyRef start, std::uint32_t island);
    [[nodiscard]] levelpack::Vec3 middle_of(dtPolyRef reference) const;

    const NavSite& site_;
    std::unique_ptr<levelpack::navigation::TiledMesh> mesh_;
    struct Polygon {
        std::uint32_t tile = 0;
        const levelcook::Doors* doors = nullptr;
        std::uint32_t island = kNone;
    };
    std::map<dtPolyRef, Polygon> polygons_;
};

} // namespace levelcook
