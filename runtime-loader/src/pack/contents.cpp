// Turns a pack's gameplay records into the public views.

#include "runtime-loader/format/axes.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/sections.hpp"
#include "runtime-loader/src/pack/binary_search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/render.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/table.hpp>
#include <levelpack/value.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace levelpack {
namespace {

using detail::Access;
using detail::first_not;
using detail::PackData;

Section read_section(const PackData& pack, std::size_t index) {
    const format::SectionEntry& entry = pack.table[index];
    return {.name = format::name_of(entry),
            .version = entry.version,
            .required = entry.is_required(),
            .offset = entry.offset,
            .bytes = entry.size};
}

/// Its parent must be below `count`.
Node node_from(const PackData& pack, const format::NodeRecord& node, std::size_t index,
               std::size_t count) {
    return {.index = static_cast<std::int32_t>(index),
            .name = pack.text(node.name),
            .type = pack.text(node.type),
            .parent = pack.link(node.parent, count),
            .position = node.transform.origin,
            .rotation = node.rotation,
            .euler = node.euler,
            .scale = node.scale,
            .transform = node.transform,
            .properties = Access::value(pack, node.properties),
            .model_path = pack.text(node.model_path),
            .material_path = pack.text(node.material_path)};
}

Node read_node(const PackData& pack, std::size_t index) {
    return node_from(pack, pack.nodes[index], index, pack.nodes.size());
}

Node read_asset_node(const PackData& pack, std::size_t index) {
    const format::AssetNodeRecord& record = pack.asset_nodes[index];
    const std::size_t first = detail::nodes_of_asset(pack, record.asset).first;
    const std::size_t number = index - std::min(first, index); // a damaged section is out of order
    return node_from(pack, record.node, number, number);
}

Node read_sorted_node(const PackData& pack, std::size_t rank) {
    const std::uint32_t index = pack.node_order[rank];
    return pack.find(pack.nodes, index) != nullptr ? read_node(pack, index) : Node{};
}

std::string_view sorted_name(const PackData& pack, std::size_t rank) {
    const format::NodeRecord* node = pack.find(pack.nodes, pack.node_order[rank]);
    return node != nullptr ? pack.text(node->name) : std::string_view();
}

/// The rank of the first node whose name does not sort before `name`.
std::size_t rank_of_name(const PackData& pack, std::string_view name) {
    return first_not(0, pack.nodes.size(),
                     [&](std::size_t rank) { return sorted_name(pack, rank) < name; });
}

Collider read_collider(const PackData& pack, std::size_t index) {
    const format::ColliderRecord& record = pack.colliders[index];
    return {.name = pack.text(record.name),
            .surface = pack.text(record.surface),
            .mask = record.mask,
            .triangle_count = record.triangle_count,
            .bounds = record.bounds};
}

Asset read_asset(const PackData& pack, std::size_t index) {
    const format::AssetRecord& record = pack.assets[index];
    const auto all = pack.slice(pack.transforms, record.instances.first, record.instances.count);
    const Value entry =
        Access::value(pack, pack.info[0].metadata)["assets"][pack.text(record.name)];
    const format::Range nodes = detail::nodes_of_asset(pack, index);
    return {.name = pack.text(record.name),
            .draws = detail::draws_of(pack, record.draws),
            .transforms = pack.slice(all, 0, record.drawn_instances),
            .first_instance = record.instances.first,
            .instance_count = static_cast<std::uint32_t>(all.size()),
            .collision_triangles = record.collision_triangles,
            .bounds = record.bounds,
            .placeholder = (record.flags & format::AssetRecord::kPlaceholder) != 0,
            .scale = format::changed_scale(pack.from_source, entry["scale"].as_vec3({1, 1, 1})),
            .nodes = Access::table(pack, read_asset_node, nodes.first, nodes.count)};
}

Instance read_instance(const PackData& pack, std::size_t index) {
    const format::InstanceRecord& record = pack.instances[index];
    const format::AssetRecord* asset = pack.find(pack.assets, record.asset);
    return {.name = pack.text(record.name),
            .asset_name = asset != nullptr ? pack.text(asset->name) : std::string_view(),
            .surface = pack.text(record.surface),
            .asset = record.asset,
            .node = pack.link(record.node, pack.nodes.size()),
            .mask = record.mask,
            .position = pack.transforms[index].origin,
            .rotation = record.rotation,
            .scale = record.scale,
            .transform = pack.transforms[index],
            .drawn = (record.flags & format::InstanceRecord::kDrawn) != 0,
            .collides = record.tree != format::kNone};
}

Spawn read_spawn(const PackData& pack, std::size_t index) {
    const format::SpawnRecord& record = pack.spawns[index];
    return {.name = pack.text(record.name),
            .tag = pack.text(record.tag),
            .node = pack.link(record.node, pack.nodes.size()),
            .priority = record.priority,
            .enabled = record.enabled != 0,
            .position = record.position,
            .rotation = record.rotation,
            .facing = rotate(record.rotation, pack.forward),
            .position_with_offset = record.position_with_offset};
}

Zone read_zone(const PackData& pack, std::size_t index) {
    const format::ZoneRecord& record = pack.zones[index];
    const bool is_box = record.shape == static_cast<std::uint32_t>(Zone::Shape::box);
    Zone zone{.name = pack.text(record.name),
              .node = pack.link(record.node, pack.nodes.size()),
              .shape = is_box ? Zone::Shape::box : Zone::Shape::sphere,
              .transform = record.transform,
              .data = {}};
    if (pack.header.kind == PackKind::level) {
        zone.data = Access::value(pack, pack.info[0].metadata)["zones"][zone.name];
    } else if (zone.node >= 0) {
        zone.data = read_node(pack, static_cast<std::size_t>(zone.node)).properties;
    }
    return zone;
}

} // namespace

format::Range detail::nodes_of_asset(const PackData& pack, std::size_t asset) noexcept {
    const auto records = pack.asset_nodes;
    const std::size_t first =
        first_not(0, records.size(), [&](std::size_t i) { return records[i].asset < asset; });
    const std::size_t end =
        first_not(first, records.size(), [&](std::size_t i) { return records[i].asset == asset; });
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end - first)};
}

bool Zone::contains(Vec3 point) const noexcept {
    // In the zone's own units. The boundary is inside, whichever way the inverse was rounded.
    constexpr double kReach = 1 + 1e-9;
    const Vec3d local = inverse(transform.as<double>()).point(point.as<double>());
    const double distance = shape == Shape::sphere ? length(local) : largest(absolute(local));
    return is_finite(local) && distance <= kReach;
}

bool Pack::damage_seen() const noexcept { return data_->damaged.load(std::memory_order_relaxed); }
std::uint32_t Pack::format_version() const noexcept { return data_->header.version; }
PackKind Pack::kind() const noexcept { return data_->header.kind; }
UpAxis Pack::up_axis() const noexcept { return data_->header.up; }
Handedness Pack::handedness() const noexcept { return data_->header.handedness; }
Transform Pack::from_source() const noexcept { return data_->from_source; }
std::span<const std::byte> Pack::bytes() const noexcept { return data_->file.bytes; }
bool Pack::is_placeholder() const noexcept {
    return (data_->info[0].flags & format::InfoRecord::kPlaceholder) != 0;
}
Value Pack::metadata() const noexcept { return Access::value(*data_, data_->info[0].metadata); }

PlayerBody Pack::player() const noexcept {
    return format::body_from(data_->info[0].player,
                             data_->beside(data_->player, 0, format::extra_record_of({})));
}

Collision Pack::collision() const noexcept { return Access::collision(data_->scope); }

Table<Section> Pack::sections() const noexcept {
    return Access::table(*data_, read_section, 0, data_->table.size());
}
Table<Collider> Pack::colliders() const noexcept {
    return Access::table(*data_, read_collider, 0, data_->colliders.size());
}
Table<Asset> Pack::assets() const noexcept {
    return Access::table(*data_, read_asset, 0, data_->assets.size());
}
Table<Instance> Pack::instances() const noexcept {
    return Access::table(*data_, read_instance, 0, data_->instances.size());
}
Table<Node> Pack::nodes() const noexcept {
    return Access::table(*data_, read_node, 0, data_->nodes.size());
}
Table<Spawn> Pack::spawns() const noexcept {
    return Access::table(*data_, read_spawn, 0, data_->spawns.size());
}
Table<Zone> Pack::zones() const noexcept {
    return Access::table(*data_, read_zone, 0, data_->zones.size());
}

std::optional<Spawn> Pack::spawn() const noexcept {
    const bool first_is_selected = (data_->info[0].flags & format::InfoRecord::kHasSpawn) != 0;
    if (!first_is_selected || data_->spawns.empty()) return std::nullopt;
    return read_spawn(*data_, 0);
}

std::optional<Asset> Pack::find_asset(std::string_view name) const noexcept {
    const std::size_t count = data_->assets.size();
    const auto name_at = [&](std::size_t i) { return data_->text(data_->assets[i].name); };
    const std::size_t index = first_not(0, count, [&](std::size_t i) { return name_at(i) < name; });
    if (index == count || name_at(index) != name) return std::nullopt;
    return read_asset(*data_, index);
}

std::optional<Node> Pack::find_node(std::string_view name) const noexcept {
    const std::size_t rank = rank_of_name(*data_, name);
    if (rank == data_->nodes.size() || sorted_name(*data_, rank) != name) return std::nullopt;
    return read_sorted_node(*data_, rank);
}

Table<Node> Pack::find_nodes(std::string_view prefix) const noexcept {
    const auto has_prefix = [&](std::size_t rank) {
        return sorted_name(*data_, rank).starts_with(prefix);
    };
    const std::size_t first = rank_of_name(*data_, prefix);
    const std::size_t end = first_not(first, data_->nodes.size(), has_prefix);
    return Access::table(*data_, read_sorted_node, first, end - first);
}

} // namespace levelpack
