#pragma once

#include "cooker/navmesh/nav_site.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

struct rcPolyMesh;
struct rcPolyMeshDetail;

namespace levelcook {

/// It goes one way, between two points of the mesh.
struct OffMeshLink {
    levelpack::Vec3 from;
    levelpack::Vec3 to;
    std::uint16_t flags = 0;
    std::uint32_t number = 0;
};

/// One square of an agent's mesh, as Recast leaves it.
class NavTile {
public:
    NavTile(const NavSite& site, int column, int row);

    /// It is quick, and a tile without any is empty.
    static bool has_triangles(const NavSite& site, int column, int row);

    [[nodiscard]] bool is_empty() const { return doors_of_polygon_.empty(); }
    /// One for each polygon of the ground.
    [[nodiscard]] const std::vector<Doors>& doors_of_polygons() const { return doors_of_polygon_; }
    /// Detour's bytes, with links that start in it. Empty if it has too much for those.
    [[nodiscard]] std::string for_detour(std::span<const OffMeshLink> links) const;

private:
    [[nodiscard]] std::string bytes_with(std::span<const OffMeshLink> links,
                                         const rcPolyMeshDetail* detail) const;

    const NavSite* site_;
    int column_;
    int row_;
    std::shared_ptr<rcPolyMesh> polygons_;
    std::shared_ptr<rcPolyMeshDetail> detail_;
    std::vector<Doors> doors_of_polygon_;
};

} // namespace levelcook
