#include "cooker/navmesh/navmesh_bake.hpp"

#include "cooker/bake/pack_draft.hpp"
#include "cooker/navmesh/gaits.hpp"
#include "cooker/navmesh/mesh_floors.hpp"
#include "cooker/navmesh/nav_site.hpp"
#include "cooker/navmesh/nav_tile.hpp"
#include "runtime-loader/navigation/detour_space.hpp"
#include "runtime-loader/navigation/tiled_mesh.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/parallel.hpp"
#include "validator/base/wording.hpp"
#include "validator/playtest/passages.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/nav_data.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <utility>

namespace levelcook {

using namespace levelpack;
using navigation::TiledMesh;

namespace {

/// With more, a Detour reference has too few bits left for a tile's polygons.
constexpr std::size_t kMostTiles = 1 << 14;
/// In the level's bounds, with ground or not.
constexpr double kMostTilesToLookAt = 1 << 20;

/// The default comes first, and the rest by name.
std::vector<std::string> surfaces_of(const Assembly& assembly, Diagnostics& out) {
    std::set<std::string> names;
    for (const AssembledCollider& collider : assembly.colliders)
        names.insert(collider.surface);
    for (const AssembledInstance& instance : assembly.instances)
        if (instance.collides) names.insert(instance.surface);
    for (const AssembledAsset& asset : assembly.assets) {
        for (const AssembledAsset::Piece& piece : asset.pieces)
            names.insert(piece.surface);
    }
    names.erase("");
    names.erase(std::string(kDefaultSurface));

    std::vector<std::string> surfaces{std::string(kDefaultSurface)};
    surfaces.insert(surfaces.end(), names.begin(), names.end());
    if (surfaces.size() > kNavLinkArea) {
        out.add(Code::navmesh_incomplete, {.file = assembly.file},
                fmt::format("a navigation mesh tells {} surfaces apart, so {} and those after it "
                            "count as the default",
                            kNavLinkArea, quote(surfaces[kNavLinkArea])),
                "use fewer surfaces in this level");
        surfaces.resize(kNavLinkArea);
    }
    return surfaces;
}

class AgentBaker {
public:
    AgentBaker(const Assembly& assembly, const Pack& pack, const PackSettings::Agent& agent,
               const std::vector<std::string>& surfaces, format::Axes axes, unsigned threads,
               Diagnostics& out)
        : assembly_(assembly), threads_(threads), out_(out),
          to_axes_(format::change_of_axes({assembly.up, assembly.handedness}, axes)),
          stage_(assembly, pack, agent.play.value_or(assembly.play)),
          site_(stage_, pack, navigation::to_detour_axes(axes.up) * to_axes_, surfaces),
          baked_{agent.name, site_.body, site_.grid.origin, site_.grid.tile_size} {}

    BakedNavigation::Agent run() && {
        if (!make_tiles()) return std::move(baked_);
        stage_.mechanisms.put_all_at_rest();
        if (tiles_.empty()) {
            warn("has no floor in the level that it can stand on",
                 "check its size, slope and mask");
            return std::move(baked_);
        }

        links_of_tile_.resize(tiles_.size());
        if (std::unique_ptr<TiledMesh> bare = write_tiles()) {
            add_doors_of_ground();
            MeshFloors floors(site_, tiles_, std::move(bare));
            add_links(floors);
            write_tiles();
        }
        return std::move(baked_);
    }

private:
    void warn(std::string_view what, std::string help) {
        out_.add(Code::navmesh_incomplete, {.file = assembly_.file},
                 fmt::format("the agent {} {}", quote(baked_.name), what), std::move(help));
    }

    void report_too_large() {
        const Vec3 size = site_.bounds.size();
        out_.add(
            Code::navmesh_too_large, {.file = assembly_.file},
            fmt::format("the level is {} m by {} m, which is too much for a navigation mesh for "
                        "the agent {}",
                        rounded(size.x), rounded(size.z), quote(baked_.name)),
            "one unit is one metre, so check the level's scale, and look for a vast plane or "
            "a stray vertex; or split the level");
    }

    /// False after an error.
    bool make_tiles() {
        if (site_.bounds.empty()) return true;
        const double columns = std::floor(site_.bounds.size().x / site_.grid.tile_size) + 1;
        const double rows = std::floor(site_.bounds.size().z / site_.grid.tile_size) + 1;

        std::vector<std::pair<int, int>> places;
        const bool is_vast = std::max(columns, rows) > navigation::kMostTilesAcross ||
                             columns * rows > kMostTilesToLookAt;
        for (int row = 0; !is_vast && row < rows && places.size() <= kMostTiles; ++row) {
            for (int column = 0; column < columns; ++column)
                if (NavTile::has_triangles(site_, column, row)) places.emplace_back(column, row);
        }
        if (is_vast || places.size() > kMostTiles) {
            report_too_large();
            return false;
        }

        std::vector<std::optional<NavTile>> made(places.size());
        parallel_for(places.size(), threads_, [&](std::size_t i) {
            made[i].emplace(site_, places[i].first, places[i].second);
        });
        for (std::optional<NavTile>& tile : made)
            if (!tile->is_empty()) tiles_.push_back(*std::move(tile));
        return true;
    }

    /// Gives them as a game would load them; or null, after an error.
    std::unique_ptr<TiledMesh> write_tiles() {
        baked_.tiles.resize(tiles_.size());
        std::vector<std::span<const std::byte>> bytes;
        for (std::size_t i = 0; i < tiles_.size(); ++i) {
            baked_.tiles[i] = tiles_[i].for_detour(links_of_tile_[i]);
            bytes.push_back(std::as_bytes(std::span(baked_.tiles[i])));
        }

        Result<std::unique_ptr<TiledMesh>> loaded = TiledMesh::load(bytes, site_.grid);
        if (loaded) return *std::move(loaded);
        report_too_large();
        return nullptr;
    }

    void add_doors_of_ground() {
        for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
            const std::vector<Doors>& doors = tiles_[tile].doors_of_polygons();
            for (std::uint32_t polygon = 0; polygon < doors.size(); ++polygon) {
                for (const MechanismId door : doors[polygon])
                    baked_.doors.push_back({stage_.mechanisms[door].node, tile, polygon});
            }
        }
    }

    void add_links(MeshFloors& floors) {
        Passages passages = find_passages(assembly_, stage_, floors, threads_);
        if (passages.outcome == Passages::Outcome::no_start) {
            warn("can stand at no spawn, so its mesh has no ladders, lifts, drops or jumps",
                 "give it a spawn of any tag where it has room, or a place in playtest.starts");
        } else if (passages.outcome == Passages::Outcome::too_large) {
            warn("can get to too much for the playtest, so its mesh has no ladders, lifts, drops "
                 "or jumps",
                 "see `levelcook explain play-too-large`");
        }
        for (Passage& passage : passages.list) {
            const std::uint32_t tile = floors.tile_of(passage.from);
            add_link(tile, std::move(passage));
        }
    }

    /// Detour numbers a tile's links after its ground.
    void add_link(std::uint32_t tile, Passage passage) {
        std::vector<OffMeshLink>& links = links_of_tile_[tile];
        const std::uint32_t polygon = size_of(tiles_[tile].doors_of_polygons()) + size_of(links);
        for (const std::int32_t door : passage.doors)
            baked_.doors.push_back({door, tile, polygon});

        OffMeshLink link{.from = site_.to_detour.point(passage.from.point),
                         .to = site_.to_detour.point(passage.to.point),
                         .number = size_of(baked_.links)};
        if (passage.needs_a_lift) link.flags = nav_flag_of(Gait::ride);
        for (Leg& leg : passage.legs) {
            link.flags |= nav_flag_of(gait_of(leg.kind));
            for (Vec3& point : leg.points)
                point = to_axes_.point(point);
        }
        links.push_back(link);
        baked_.links.push_back(std::move(passage.legs));
    }

    const Assembly& assembly_;
    unsigned threads_;
    Diagnostics& out_;
    Transform to_axes_;
    Stage stage_;
    NavSite site_;
    BakedNavigation::Agent baked_;
    std::vector<NavTile> tiles_;
    std::vector<std::vector<OffMeshLink>> links_of_tile_;
};

} // namespace

BakedNavigation bake_navigation(const Assembly& assembly, const Pack& pack,
                                std::span<const PackSettings::Agent> agents, format::Axes axes,
                                unsigned threads, Diagnostics& out) {
    const PackSettings::Agent player;
    if (agents.empty()) agents = {&player, 1};

    BakedNavigation baked{surfaces_of(assembly, out), {}};
    for (const PackSettings::Agent& agent : agents)
        baked.agents.push_back(
            AgentBaker(assembly, pack, agent, baked.surfaces, axes, threads, out).run());
    return baked;
}

} // namespace levelcook
