#include "runtime-loader/format/axes.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/navigation/detour_space.hpp"
#include "runtime-loader/navigation/tiled_mesh.hpp"

#include <levelpack/navigation.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>

namespace levelpack {
namespace {

using navigation::TiledMesh;

/// A link counts as this many times the distance between its ends, so that a walk which is nearly
/// as short wins.
constexpr float kCostOfLinks = 2;

Result<NavAgent> agent_named(const Pack& pack, std::string_view name) {
    std::string names;
    for (const NavAgent& agent : pack.nav_agents()) {
        if (name.empty() || agent.name == name) return agent;
        names += (names.empty() ? "'" : ", '") + text::printable(agent.name) + "'";
    }
    if (names.empty())
        return Error(ErrorCode::invalid, "the pack has no navigation mesh; cook it with --navmesh");
    return Error(ErrorCode::invalid, "the pack has no navigation mesh for '" +
                                         text::printable(name) + "', only for " + names);
}

Error damage_in_mesh(const Error& why) {
    const char* cure = why.code() == ErrorCode::damaged ? "; cook or copy it again" : "";
    return {why.code(), "the pack's navigation mesh " + why.message() + cure};
}

/// Parts that go on in the same gait become one.
void go_on(std::vector<NavLeg>& route, NavLeg leg) {
    if (leg.points.empty()) return;
    if (!route.empty()) leg.points.insert(leg.points.begin(), route.back().points.back());
    leg.points.erase(std::unique(leg.points.begin(), leg.points.end()), leg.points.end());

    if (route.empty() || route.back().gait != leg.gait || route.back().object != leg.object) {
        if (route.empty() || leg.points.size() > 1) route.push_back(std::move(leg));
    } else {
        route.back().points.insert(route.back().points.end(), leg.points.begin() + 1,
                                   leg.points.end());
    }
}

} // namespace

struct NavMesh::State {
    struct Door {
        bool is_open = true;
        std::vector<dtPolyRef> polygons;
    };

    std::string agent;
    PlayerBody body;
    Transform to_detour;
    std::unique_ptr<TiledMesh> tiled;
    dtQueryFilter filter;
    std::vector<std::string> surfaces;
    std::vector<std::vector<NavLeg>> links;
    std::map<std::string, Door, std::less<>> doors;
    std::map<dtPolyRef, int> shut_doors_of_polygon;

    /// Each is false when a record makes no sense.
    bool copy_links(const NavAgent& source, std::size_t pack_bytes) {
        std::size_t bytes_left = pack_bytes; // ranges that overlap must not fill the memory
        for (const Table<NavLinkLeg>& legs : source.links) {
            std::vector<NavLeg>& link = links.emplace_back();
            for (const NavLinkLeg& leg : legs) {
                const std::size_t bytes = leg.points.size_bytes() + leg.object.size();
                if (leg.points.empty() || bytes > bytes_left) return false;
                bytes_left -= bytes;
                if (!std::ranges::all_of(leg.points, [](Vec3 at) { return is_finite(at); }))
                    return false;
                link.push_back(
                    {leg.gait, std::string(leg.object), {leg.points.begin(), leg.points.end()}});
            }
        }
        return true;
    }

    bool copy_doors(const NavAgent& source, const Pack& pack) {
        for (const NavDoorPolygon& each : source.door_polygons) {
            const dtPolyRef polygon = tiled->polygon_at(each.tile, each.polygon);
            if (polygon == 0 || each.node < 0) return false;
            doors[std::string(pack.nodes()[static_cast<std::size_t>(each.node)].name)]
                .polygons.push_back(polygon);
        }
        return true;
    }

    [[nodiscard]] std::optional<TiledMesh::Spot> spot_near(Vec3 point, float reach) const {
        if (!is_finite(point)) return std::nullopt;
        const Vec3 there = to_detour.point(point);
        const std::optional<TiledMesh::Spot> spot = tiled->nearest(there, splat(reach), filter);
        if (!spot || !(length(spot->point - there) <= reach)) return std::nullopt;
        return spot;
    }

    [[nodiscard]] NavLeg walk(Vec3 from, Vec3 to, std::span<const dtPolyRef> polygons) const {
        NavLeg leg;
        for (const Vec3 corner : tiled->corners(from, to, polygons))
            leg.points.push_back(format::transposed(to_detour).point(corner));
        return leg;
    }
};

NavMesh::NavMesh(std::unique_ptr<State> state) : state_(std::move(state)) {}
NavMesh::NavMesh(NavMesh&&) noexcept = default;
NavMesh& NavMesh::operator=(NavMesh&&) noexcept = default;
NavMesh::~NavMesh() = default;

Result<NavMesh> NavMesh::open(const Pack& pack, std::string_view agent) {
    const Result<NavAgent> source = agent_named(pack, agent);
    if (!source) return source.error();

    const std::vector<std::span<const std::byte>> tiles(source->tiles.begin(), source->tiles.end());
    auto tiled = TiledMesh::load(tiles, {source->origin, source->tile_size});
    if (!tiled) return damage_in_mesh(tiled.error());

    auto state = std::make_unique<State>();
    state->agent = source->name;
    state->body = source->body;
    state->to_detour = navigation::to_detour_axes(pack.up_axis());
    state->tiled = *std::move(tiled);
    state->filter.setExcludeFlags(kNavShut);
    state->filter.setAreaCost(kNavLinkArea, kCostOfLinks);
    for (std::size_t area = 0; area < kNavLinkArea; ++area)
        state->surfaces.emplace_back(pack.nav_surfaces()[area]);

    if (!state->copy_links(*source, pack.bytes().size()) || !state->copy_doors(*source, pack))
        return damage_in_mesh({ErrorCode::damaged, "has a bad link or door"});
    return NavMesh(std::move(state));
}

std::string_view NavMesh::agent() const noexcept { return state_->agent; }
PlayerBody NavMesh::body() const noexcept { return state_->body; }
dtNavMesh& NavMesh::detour() noexcept { return state_->tiled->mesh; }
const dtQueryFilter& NavMesh::filter() const noexcept { return state_->filter; }
Vec3 NavMesh::to_detour(Vec3 point) const noexcept { return state_->to_detour.point(point); }
Vec3 NavMesh::from_detour(Vec3 point) const noexcept {
    return format::transposed(state_->to_detour).point(point);
}

std::optional<NavPoint> NavMesh::nearest_point(Vec3 point, float reach) {
    const std::optional<TiledMesh::Spot> spot = state_->spot_near(point, reach);
    if (!spot) return std::nullopt;

    unsigned char area = 0;
    detour().getPolyArea(spot->polygon, &area);
    const bool has_surface = area < state_->surfaces.size();
    return NavPoint{from_detour(spot->point),
                    has_surface ? state_->surfaces[area] : std::string_view()};
}

std::vector<NavLeg> NavMesh::find_route(Vec3 start, Vec3 end, float reach) {
    const std::optional<TiledMesh::Spot> from = state_->spot_near(start, reach);
    const std::optional<TiledMesh::Spot> to = state_->spot_near(end, reach);
    if (!from || !to) return {};
    const std::vector<dtPolyRef> corridor = state_->tiled->corridor(*from, *to, state_->filter);
    if (corridor.empty()) return {};

    // The ground between two links is straightened by itself, since Detour's funnel would pass
    // over a link that goes straight up or down.
    std::vector<NavLeg> route;
    Vec3 feet = from->point;
    auto first = corridor.begin();
    for (auto polygon = first; polygon != corridor.end(); ++polygon) {
        const dtOffMeshConnection* link = detour().getOffMeshConnectionByRef(*polygon);
        if (link == nullptr) continue;
        if (link->userId >= state_->links.size()) return {};

        go_on(route, state_->walk(feet, navigation::point_at(&link->pos[0]), {first, polygon}));
        for (const NavLeg& leg : state_->links[link->userId])
            go_on(route, leg);
        feet = navigation::point_at(&link->pos[3]);
        first = polygon + 1;
    }
    go_on(route, state_->walk(feet, to->point, {first, corridor.end()}));
    return route;
}

std::vector<Vec3> NavMesh::find_path(Vec3 start, Vec3 end, float reach) {
    std::vector<Vec3> path;
    for (const NavLeg& leg : find_route(start, end, reach))
        path.insert(path.end(), leg.points.begin() + (path.empty() ? 0 : 1), leg.points.end());
    return path;
}

std::vector<std::string> NavMesh::doors() const {
    std::vector<std::string> names;
    names.reserve(state_->doors.size());
    for (const auto& [name, door] : state_->doors)
        names.push_back(name);
    return names;
}

bool NavMesh::set_door_open(std::string_view door, bool is_open) {
    const auto found = state_->doors.find(door);
    if (found == state_->doors.end()) return false;
    if (std::exchange(found->second.is_open, is_open) == is_open) return true;

    for (const dtPolyRef polygon : found->second.polygons) {
        int& shut_doors = state_->shut_doors_of_polygon[polygon];
        shut_doors += is_open ? -1 : 1;

        unsigned short flags = 0;
        detour().getPolyFlags(polygon, &flags);
        detour().setPolyFlags(polygon, static_cast<unsigned short>(
                                           shut_doors > 0 ? flags | kNavShut : flags & ~kNavShut));
    }
    return true;
}

bool NavMesh::set_cost(std::string_view surface, float cost) {
    const auto found = std::ranges::find(state_->surfaces, surface);
    if (surface.empty() || found == state_->surfaces.end() || !(cost >= 1) || !std::isfinite(cost))
        return false;
    state_->filter.setAreaCost(static_cast<int>(found - state_->surfaces.begin()), cost);
    return true;
}

void NavMesh::set_allowed(Gait gait, bool is_allowed) {
    if (gait == Gait::walk) return;
    const int shunned = state_->filter.getExcludeFlags();
    const int flag = nav_flag_of(gait);
    state_->filter.setExcludeFlags(
        static_cast<unsigned short>(is_allowed ? shunned & ~flag : shunned | flag));
}

} // namespace levelpack
