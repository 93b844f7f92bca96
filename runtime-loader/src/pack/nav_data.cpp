// Turns a pack's navigation records into the public views.

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/nav_data.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/table.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace levelpack {
namespace {

using detail::Access;
using detail::PackData;

template <class T, class Record>
Table<T> part_of(const PackData& pack, detail::View<Record> section, format::Range range,
                 T (*read)(const PackData&, std::size_t)) {
    return Access::table(pack, read, range.first,
                         pack.slice(section, range.first, range.count).size());
}

std::string_view read_nav_surface(const PackData& pack, std::size_t index) {
    return pack.text(pack.nav_surfaces[index]);
}

std::span<const std::byte> read_nav_tile(const PackData& pack, std::size_t index) {
    return pack.slice(pack.nav_data, pack.nav_tiles[index].offset, pack.nav_tiles[index].size);
}

NavLinkLeg read_nav_leg(const PackData& pack, std::size_t index) {
    const format::NavLegRecord& record = pack.nav_legs[index];
    return {.gait =
                static_cast<Gait>(std::min(record.gait, static_cast<std::uint32_t>(Gait::link))),
            .object = pack.text(record.object),
            .points = pack.slice(pack.nav_points, record.points.first, record.points.count)};
}

Table<NavLinkLeg> read_nav_link(const PackData& pack, std::size_t index) {
    return part_of(pack, pack.nav_legs, pack.nav_links[index], read_nav_leg);
}

NavDoorPolygon read_nav_door(const PackData& pack, std::size_t index) {
    const format::NavDoorRecord& record = pack.nav_doors[index];
    return {pack.link(record.node, pack.nodes.size()), record.tile, record.polygon};
}

NavAgent read_nav_agent(const PackData& pack, std::size_t index) {
    const format::NavAgentRecord& record = pack.nav_agents[index];
    return {.name = pack.text(record.name),
            .body = format::body_from(record.body, record.rest_of_body),
            .origin = record.origin,
            .tile_size = record.tile_size,
            .tiles = part_of(pack, pack.nav_tiles, record.tiles, read_nav_tile),
            .links = part_of(pack, pack.nav_links, record.links, read_nav_link),
            .door_polygons = part_of(pack, pack.nav_doors, record.doors, read_nav_door)};
}

} // namespace

Table<NavAgent> Pack::nav_agents() const noexcept {
    return Access::table(*data_, read_nav_agent, 0, data_->nav_agents.size());
}

Table<std::string_view> Pack::nav_surfaces() const noexcept {
    return Access::table(*data_, read_nav_surface, 0, data_->nav_surfaces.size());
}

} // namespace levelpack
