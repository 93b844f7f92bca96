// Turns a pack's gameplay records into the public views.

#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/render.hpp"

namespace levelpack {
namespace {

using detail::Access;
using detail::PackData;

Section read_section(const PackData& pack, std::size_t index) {
    const format::SectionEntry& entry = pack.table[index];
    return {format::name_of(entry), entry.version,
            (entry.flags & format::SectionEntry::kRequired) != 0, entry.offset, entry.size};
}

Node read_node(const PackData& pack, std::size_t index) {
    const format::NodeRecord& node = pack.nodes[index];
    return {.index = static_cast<std::int32_t>(index),
            .name = pack.text(node.name),
            .type = pack.text(node.type),
            .parent = pack.link(node.parent, pack.nodes.size()),
            .position = node.transform.origin,
            .rotation = node.rotation,
            .euler = node.euler,
            .scale = node.scale,
            .transform = node.transform,
            .properties = Access::value(pack, node.properties),
            .model_path = pack.text(node.model_path),
            .material_path = pack.text(node.material_path)};
}

Node read_sorted_node(const PackData& pack, std::size_t rank) {
    const std::uint32_t index = pack.node_order[rank];
    return pack.slice(pack.nodes, index, 1).empty() ? Node{} : read_node(pack, index);
}

std::string_view sorted_name(const PackData& pack, std::size_t rank) {
    const auto node = pack.slice(pack.nodes, pack.node_order[rank], 1);
    return node.empty() ? std::string_view() : pack.text(node[0].name);
}

// The first index for which `before` is false. Unlike std::partition_point, defined on unsorted
// (damaged) data too.
template <class Before> std::size_t search(std::size_t low, std::size_t high, Before before) {
    while (low < high) {
        const std::size_t middle = (low + high) / 2;
        if (before(middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Collider read_collider(const PackData& pack, std::size_t index) {
    const format::ColliderRecord& record = pack.colliders[index];
    return {pack.text(record.name), pack.text(record.surface), record.mask, record.triangle_count,
            record.bounds};
}

Asset read_asset(const PackData& pack, std::size_t index) {
    const format::AssetRecord& record = pack.assets[index];
    const auto all = pack.slice(pack.transforms, record.instances.first, record.instances.count);
    return {.name = pack.text(record.name),
            .draws = detail::draws_of(pack, record.draws),
            .transforms = pack.slice(all, 0, record.drawn_instances),
            .first_instance = record.instances.first,
            .instance_count = static_cast<std::uint32_t>(all.size()),
            .collision_triangles = record.collision_triangles,
            .bounds = record.bounds,
            .placeholder = (record.flags & format::AssetRecord::kPlaceholder) != 0};
}

Instance read_instance(const PackData& pack, std::size_t index) {
    const format::InstanceRecord& record = pack.instances[index];
    const auto asset = pack.slice(pack.assets, record.asset, 1);
    return {.name = pack.text(record.name),
            .asset_name = asset.empty() ? std::string_view() : pack.text(asset[0].name),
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
    const Vec3 forward = pack.header.up == UpAxis::z ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
    return {.name = pack.text(record.name),
            .tag = pack.text(record.tag),
            .node = pack.link(record.node, pack.nodes.size()),
            .priority = record.priority,
            .enabled = record.enabled != 0,
            .position = record.position,
            .rotation = record.rotation,
            .facing = rotate(record.rotation, forward),
            .position_with_offset = record.position_with_offset};
}

Zone read_zone(const PackData& pack, std::size_t index) {
    const format::ZoneRecord& record = pack.zones[index];
    Zone zone{.name = pack.text(record.name),
              .node = pack.link(record.node, pack.nodes.size()),
              .shape = record.shape == 0 ? Zone::Shape::box : Zone::Shape::sphere,
              .transform = record.transform,
              .data = {}};
    if (pack.header.kind == PackKind::level)
        zone.data = Access::value(pack, pack.info[0].metadata)["zones"][zone.name];
    else if (zone.node >= 0)
        zone.data = read_node(pack, static_cast<std::size_t>(zone.node)).properties;
    return zone;
}

Camera read_camera(const PackData& pack, std::size_t index) {
    const format::CameraRecord& record = pack.cameras[index];
    return {pack.link(record.node, pack.nodes.size()), record.fov, record.near_plane,
            record.far_plane, record.is_main != 0};
}

Light read_light(const PackData& pack, std::size_t index) {
    const format::LightRecord& record = pack.lights[index];
    return {pack.link(record.node, pack.nodes.size()),
            static_cast<Light::Kind>(std::min(record.kind, 2U)),
            record.color,
            record.intensity,
            record.range,
            record.spot_angle};
}

} // namespace

bool Zone::contains(Vec3 point) const noexcept {
    const Vec3d local = inverse(transform.as<double>()).point(point.as<double>());
    constexpr double limit = 1 + 1e-9; // the boundary is inside
    return is_finite(local) &&
           (shape == Shape::sphere ? length(local) : largest(absolute(local))) <= limit;
}

bool Pack::damage_seen() const noexcept { return data_->damaged.load(std::memory_order_relaxed); }
std::uint32_t Pack::format_version() const noexcept { return data_->header.version; }
PackKind Pack::kind() const noexcept { return data_->header.kind; }
UpAxis Pack::up_axis() const noexcept { return data_->header.up; }
Handedness Pack::handedness() const noexcept { return data_->header.handedness; }
std::span<const std::byte> Pack::bytes() const noexcept { return data_->file.bytes; }
bool Pack::is_placeholder() const noexcept {
    return (data_->info[0].flags & format::InfoRecord::kPlaceholder) != 0;
}
Value Pack::metadata() const noexcept { return Access::value(*data_, data_->info[0].metadata); }

PlayerBody Pack::player() const noexcept {
    const format::PlayerRecord& record = data_->info[0].player;
    return {.radius = record.radius,
            .height = record.height,
            .step = record.step,
            .slope = record.slope,
            .jump = record.jump};
}

Collision Pack::collision() const noexcept { return Access::collision(*data_); }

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
Table<Camera> Pack::cameras() const noexcept {
    return Access::table(*data_, read_camera, 0, data_->cameras.size());
}
Table<Light> Pack::lights() const noexcept {
    return Access::table(*data_, read_light, 0, data_->lights.size());
}

std::optional<Spawn> Pack::spawn() const noexcept {
    if ((data_->info[0].flags & format::InfoRecord::kHasSpawn) == 0 || data_->spawns.empty())
        return std::nullopt;
    return read_spawn(*data_, 0);
}

std::optional<Asset> Pack::find_asset(std::string_view name) const noexcept {
    const auto name_at = [&](std::size_t i) { return data_->text(data_->assets[i].name); };
    const std::size_t index =
        search(0, data_->assets.size(), [&](std::size_t i) { return name_at(i) < name; });
    if (index == data_->assets.size() || name_at(index) != name) return std::nullopt;
    return read_asset(*data_, index);
}

std::optional<Node> Pack::find_node(std::string_view name) const noexcept {
    const std::size_t count = data_->nodes.size();
    const std::size_t rank =
        search(0, count, [&](std::size_t i) { return sorted_name(*data_, i) < name; });
    if (rank == count || sorted_name(*data_, rank) != name) return std::nullopt;
    return read_sorted_node(*data_, rank);
}

Table<Node> Pack::find_nodes(std::string_view prefix) const noexcept {
    const std::size_t count = data_->nodes.size();
    const std::size_t first =
        search(0, count, [&](std::size_t i) { return sorted_name(*data_, i) < prefix; });
    const std::size_t end = search(
        first, count, [&](std::size_t i) { return sorted_name(*data_, i).starts_with(prefix); });
    return Access::table(*data_, read_sorted_node, first, end - first);
}

} // namespace levelpack
