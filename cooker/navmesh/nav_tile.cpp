#include "cooker/navmesh/nav_tile.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/navigation/detour_space.hpp"
#include "runtime-loader/navigation/tile_check.hpp"

#include <levelpack/nav_data.hpp>

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <new>
#include <stdexcept>

namespace levelcook {

using namespace levelpack;
using navigation::floats_of;

namespace {

/// Cells round a tile, so that its own are eroded as their neighbours are.
constexpr int kBorder = NavSite::kErosion + 3;
constexpr int kSide = NavSite::kTileCells + 2 * kBorder;

constexpr float kLevelsInARadius = 16;
/// Recast counts headroom up to 255 levels, and heights up to 8191.
constexpr float kMostLevelsOfHeadroom = 240;
constexpr float kMostLevels = 8000;

/// Lower than a floor's, which so wins where the tops of both are at one level.
constexpr unsigned char kSteepArea = 1;
constexpr int kLevelsMerged = 0;
/// The body steps over a steep strip, such as a stair's bevel, with floor this near on each side.
constexpr int kCellsAcrossAStrip = 2;

constexpr int kSmallestRegionToKeep = 0;  // cells: what erosion leaves of a pillar's top is a floor
constexpr int kSmallestRegionAlone = 400; // cells
constexpr float kStrayOfEdges = 1;        // cells
constexpr int kLongestEdge = 64;          // cells: Detour measures a path by the middles of edges
constexpr float kCellsBetweenHeights = 6;
constexpr float kStrayOfHeights = 0.2F; // radii

template <class T> std::shared_ptr<T> owned(T* made, void (*destroy)(T*)) {
    if (made == nullptr) throw std::bad_alloc();
    return {made, destroy};
}

void check_step(bool has_succeeded) {
    if (!has_succeeded)
        throw std::runtime_error("Recast could not make a tile of the navigation mesh");
}

/// The places in one tile where the body can stand, cell by cell.
class Field {
public:
    Field(const NavSite& site, const Bounds& box, std::span<const Triangle> triangles)
        : site_(site), box_(box) {
        Bounds filled;
        for (const Triangle& triangle : triangles)
            std::ranges::for_each(triangle, [&](Vec3 corner) { filled.add(corner); });

        const PlayerBody& body = site.body;
        level_ = std::max({body.radius / kLevelsInARadius, body.height / kMostLevelsOfHeadroom,
                           filled.size().y / kMostLevels});
        // Every tile counts its levels from the same one, and has a floor at 0 just under a level.
        constexpr float kAboveALevel = 0.1F;
        box_.min.y = (std::floor(filled.min.y / level_) - 1 + kAboveALevel) * level_;
        box_.max.y = filled.max.y + body.height;

        fill(triangles);
        drop_steep_ground();
        check_step(open->spanCount == 0 || rcErodeWalkableArea(&context, NavSite::kErosion, *open));
    }

    rcContext context{false};
    const std::shared_ptr<rcCompactHeightfield> open =
        owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);

    /// Gives each kind of floor an area of its own, and gives them by that.
    std::vector<NavSite::Floor> mark_floors() {
        const bool has_hazards = site_.has_hazards_in(box_);
        std::vector<NavSite::Floor> floors(1); // 0 is no floor
        std::map<NavSite::Floor, unsigned char> area_of_floor;
        for_each_span([&](unsigned span, Vec3 feet) {
            if (has_hazards && site_.is_forbidden(feet)) {
                open->areas[span] = RC_NULL_AREA;
                return;
            }
            const NavSite::Floor floor = site_.floor_at(feet);
            if (!area_of_floor.contains(floor) && floors.size() > UINT8_MAX)
                throw std::runtime_error(
                    "one tile of the navigation mesh has too many doors and surfaces");
            const auto [entry, is_new] = area_of_floor.try_emplace(floor, floors.size());
            if (is_new) floors.push_back(floor);
            open->areas[span] = entry->second;
        });
        return floors;
    }

    /// Both sides of a triangle are solid, so the floor goes on inside a large block.
    void drop_regions_in_solids() {
        std::map<unsigned short, bool> is_buried;
        for_each_span([&](unsigned span, Vec3 feet) {
            const unsigned short region = open->spans[span].reg;
            if (region == 0 || (region & RC_BORDER_REG) != 0) return;
            if (!is_buried.contains(region)) is_buried[region] = site_.is_inside_a_solid(feet);
            if (!is_buried[region]) return;
            open->spans[span].reg = 0;
            open->areas[span] = RC_NULL_AREA;
        });
    }

private:
    void fill(std::span<const Triangle> triangles) {
        const PlayerBody& body = site_.body;
        const double slope = body.slope * kRadiansPerDegree;
        const int headroom = static_cast<int>(std::ceil(body.height / level_));
        // Heights are rounded to levels. One less than the step admits no ledge that is too high.
        const int of_a_step = static_cast<int>(body.step / level_) - 1;
        const int of_a_slope =
            static_cast<int>(std::min<double>(std::tan(slope) * site_.cell, body.height) / level_) +
            2;
        const int climb = std::max(of_a_step, of_a_slope);

        const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
        check_step(rcCreateHeightfield(&context, *solid, kSide, kSide, floats_of(box_.min).data(),
                                       floats_of(box_.max).data(), site_.cell, level_));
        for (const Triangle& corners : triangles) {
            const bool is_floor = std::abs(normalized(area_normal(corners)).y) >= std::cos(slope);
            check_step(rcRasterizeTriangle(
                &context, floats_of(corners[0]).data(), floats_of(corners[1]).data(),
                floats_of(corners[2]).data(), is_floor ? RC_WALKABLE_AREA : kSteepArea, *solid,
                kLevelsMerged));
        }
        rcFilterWalkableLowHeightSpans(&context, headroom, *solid);
        check_step(rcBuildCompactHeightfield(&context, headroom, climb, *solid, *open));
    }

    /// `side` is one of Recast's four directions.
    [[nodiscard]] bool has_floor_toward(int side, int column, int row, unsigned span) const {
        for (int cells = 0; cells < kCellsAcrossAStrip; ++cells) {
            const int layer = rcGetCon(open->spans[span], side);
            if (layer == RC_NOT_CONNECTED) return false;
            column += rcGetDirOffsetX(side);
            row += rcGetDirOffsetY(side);
            span = open->cells[column + row * kSide].index + static_cast<unsigned>(layer);
            if (open->areas[span] == RC_WALKABLE_AREA) return true;
        }
        return false;
    }

    // Recast's own way takes any steep face for a floor if a floor lies a step or less under it.
    void drop_steep_ground() {
        for_each_cell([&](int column, int row, unsigned span) {
            const auto is_strip = [&](int side) {
                return has_floor_toward(side, column, row, span) &&
                       has_floor_toward(side + 2, column, row, span);
            };
            if (open->areas[span] != kSteepArea) return;
            const bool is_stepped_over =
                (is_strip(0) || is_strip(1)) && site_.holds_the_body(feet_at(column, row, span));
            if (!is_stepped_over) open->areas[span] = RC_NULL_AREA;
        });
    }

    /// Of those that are floors.
    template <class Visit> void for_each_cell(Visit visit) const {
        for (int row = 0; row < kSide; ++row) {
            for (int column = 0; column < kSide; ++column) {
                const rcCompactCell& cell = open->cells[column + row * kSide];
                for (unsigned span = cell.index; span < cell.index + unsigned{cell.count}; ++span)
                    if (open->areas[span] != RC_NULL_AREA) visit(column, row, span);
            }
        }
    }

    /// The same, with where the feet are.
    template <class Visit> void for_each_span(Visit visit) const {
        for_each_cell(
            [&](int column, int row, unsigned span) { visit(span, feet_at(column, row, span)); });
    }

    [[nodiscard]] Vec3 feet_at(int column, int row, unsigned span) const {
        return box_.min + Vec3{(static_cast<float>(column) + 0.5F) * site_.cell,
                               static_cast<float>(open->spans[span].y) * level_,
                               (static_cast<float>(row) + 0.5F) * site_.cell};
    }

    const NavSite& site_;
    Bounds box_;
    float level_ = 0; ///< Metres.
};

Bounds box_of_tile(const NavSite& site, int column, int row) {
    const Vec3 corner =
        site.grid.origin +
        Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * site.grid.tile_size;
    const Vec3 along{1, 0, 1};
    Bounds box{corner - along * (kBorder * site.cell),
               corner + along * (site.grid.tile_size + kBorder * site.cell)};
    box.min.y = site.bounds.min.y - 1;
    box.max.y = site.bounds.max.y + 1;
    return box;
}

} // namespace

bool NavTile::has_triangles(const NavSite& site, int column, int row) {
    return site.has_triangles_in(box_of_tile(site, column, row));
}

NavTile::NavTile(const NavSite& site, int column, int row)
    : site_(&site), column_(column), row_(row) {
    const Bounds box = box_of_tile(site, column, row);
    const std::vector<Triangle> triangles = site.triangles_in(box);
    if (triangles.empty()) return;

    Field field(site, box, triangles);
    const std::vector<NavSite::Floor> floors = field.mark_floors();
    if (floors.size() == 1) return;

    rcContext* context = &field.context;
    check_step(rcBuildDistanceField(context, *field.open));
    check_step(
        rcBuildRegions(context, *field.open, kBorder, kSmallestRegionToKeep, kSmallestRegionAlone));
    field.drop_regions_in_solids();

    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    check_step(rcBuildContours(context, *field.open, kStrayOfEdges, kLongestEdge, *contours));
    if (contours->nconts == 0) return;

    polygons_ = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    detail_ = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    check_step(rcBuildPolyMesh(context, *contours, DT_VERTS_PER_POLYGON, *polygons_));
    check_step(rcBuildPolyMeshDetail(context, *polygons_, *field.open,
                                     kCellsBetweenHeights * site.cell,
                                     kStrayOfHeights * site.body.radius, *detail_));

    for (int polygon = 0; polygon < polygons_->npolys; ++polygon) {
        const NavSite::Floor& floor = floors[polygons_->areas[polygon]];
        polygons_->areas[polygon] = floor.surface;
        polygons_->flags[polygon] = nav_flag_of(Gait::walk);
        doors_of_polygon_.push_back(floor.doors);
    }
}

// Recast may leave a sliver without a detail mesh, and Detour then makes a plain one for the tile.
std::string NavTile::for_detour(std::span<const OffMeshLink> links) const {
    for (const rcPolyMeshDetail* detail :
         {detail_.get(), static_cast<rcPolyMeshDetail*>(nullptr)}) {
        std::string bytes = bytes_with(links, detail);
        if (navigation::find_tile_fault(std::as_bytes(std::span(bytes)), site_->grid).empty())
            return bytes;
    }
    return {};
}

std::string NavTile::bytes_with(std::span<const OffMeshLink> links,
                                const rcPolyMeshDetail* detail) const {
    std::vector<float> ends;
    std::vector<unsigned short> flags;
    std::vector<unsigned> numbers;
    for (const OffMeshLink& link : links) {
        ends.insert(ends.end(),
                    {link.from.x, link.from.y, link.from.z, link.to.x, link.to.y, link.to.z});
        flags.push_back(link.flags);
        numbers.push_back(link.number);
    }
    const std::vector<float> reaches(links.size(), site_->cell);
    const std::vector<unsigned char> areas(links.size(), kNavLinkArea);
    const std::vector<unsigned char> one_way(links.size(), 0);

    const rcPolyMesh& mesh = *polygons_;
    dtNavMeshCreateParams settings{};
    settings.verts = mesh.verts;
    settings.vertCount = mesh.nverts;
    settings.polys = mesh.polys;
    settings.polyFlags = mesh.flags;
    settings.polyAreas = mesh.areas;
    settings.polyCount = mesh.npolys;
    settings.nvp = mesh.nvp;
    if (detail != nullptr) {
        settings.detailMeshes = detail->meshes;
        settings.detailVerts = detail->verts;
        settings.detailVertsCount = detail->nverts;
        settings.detailTris = detail->tris;
        settings.detailTriCount = detail->ntris;
    }

    settings.offMeshConVerts = ends.data();
    settings.offMeshConRad = reaches.data();
    settings.offMeshConFlags = flags.data();
    settings.offMeshConAreas = areas.data();
    settings.offMeshConDir = one_way.data();
    settings.offMeshConUserID = numbers.data();
    settings.offMeshConCount = static_cast<int>(links.size());

    settings.tileX = column_;
    settings.tileY = row_;
    std::ranges::copy(mesh.bmin, settings.bmin);
    std::ranges::copy(mesh.bmax, settings.bmax);
    settings.walkableHeight = site_->body.height;
    settings.walkableRadius = site_->body.radius;
    settings.walkableClimb = std::max(site_->body.step, site_->body.radius);
    settings.cs = mesh.cs;
    settings.ch = mesh.ch;

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&settings, &data, &size)) return {};
    const std::unique_ptr<void, void (*)(void*)> owner(data, dtFree);
    return {reinterpret_cast<const char*>(data), static_cast<std::size_t>(size)};
}

} // namespace levelcook
