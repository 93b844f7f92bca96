#include "runtime-loader/format/text.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/metadata_manager.hpp>

namespace levelpack {
namespace {

Value object_or_empty(Value value) {
    return value.kind() == Value::Kind::object ? value : Value::empty_object();
}

int bit_number(Value value, int fallback) {
    return static_cast<int>(value.as_integer(fallback) & 31);
}

} // namespace

bool MetadataManager::load(const std::filesystem::path& pack) {
    auto opened = detail::open_shared(pack, PackKind::level, OpenMode::map);
    error_ = opened ? "" : opened.error().message();
    if (opened) pack_ = *opened;
    return opened.has_value();
}

Value MetadataManager::data() const noexcept {
    return object_or_empty(pack_ ? pack_->metadata() : Value());
}

Value MetadataManager::section(std::string_view name) const noexcept {
    return object_or_empty(data()[name]);
}

LevelInfo MetadataManager::get_level() const noexcept {
    const Value level = section("level");
    return {level["name"].as_string(), level["version"], level};
}

CollisionSettings MetadataManager::get_collision() const noexcept {
    const Value collision = section("collision");
    const CollisionSettings usual;
    return {.node_prefix = collision["node_prefix"].as_string(usual.node_prefix),
            .mask = bit_number(collision["mask"], usual.mask),
            .debug = collision["debug"].as_bool(usual.debug),
            .player_physics = collision["player_physics"].as_bool(usual.player_physics),
            .use_visible = collision["use_visible"].as_bool(usual.use_visible),
            .data = collision};
}

SpawnSettings MetadataManager::get_spawn() const noexcept {
    SpawnSettings spawn;
    spawn.data = section("spawn");
    spawn.offset = spawn.data["offset"].as_vec3(spawn.offset);
    if (const Value position = spawn.data["position"]) spawn.position = position.as_vec3();
    spawn.heading = static_cast<float>(spawn.data["heading"].as_number());
    return spawn;
}

DialogSettings MetadataManager::get_dialog() const noexcept {
    const Value dialog = section("dialog");
    return {dialog["enabled"].as_bool(true), dialog};
}

std::optional<SurfaceType> MetadataManager::get_surface(std::string_view name) const noexcept {
    const Value surface = section("surface_types")[name];
    if (!surface) return std::nullopt;
    return SurfaceType{surface["footstep_sound"].as_string(),
                       static_cast<float>(surface["footstep_volume"].as_number(1)), surface};
}

std::optional<std::string_view>
MetadataManager::get_collision_surface(std::string_view collider) const noexcept {
    const Value entries = section("collision_surfaces");
    const Value own = entries[collider];
    const Value surface = (own ? own : entries[text::base_name(collider)])["surface"];
    return surface.kind() == Value::Kind::string ? std::optional(surface.as_string())
                                                 : std::nullopt;
}

std::optional<AssetSettings> MetadataManager::get_asset(std::string_view name) const noexcept {
    const Value asset = section("assets")[name];
    if (!asset) return std::nullopt;
    const AssetSettings usual;
    return AssetSettings{.path = asset["path"].as_string(),
                         .scale = asset["scale"].as_vec3(usual.scale),
                         .use_placeholder_scale = asset["use_placeholder_scale"].as_bool(),
                         .collision = asset["collision"].as_string(usual.collision),
                         .surface = asset["surface"].as_string(usual.surface),
                         .mask = bit_number(asset["mask"], get_collision().mask),
                         .data = asset};
}

Value MetadataManager::get_object(std::string_view id) const noexcept {
    return section("objects")[id];
}
Value MetadataManager::get_object_type(std::string_view type) const noexcept {
    return section("object_types")[type];
}
Value MetadataManager::get_zone(std::string_view name) const noexcept {
    return section("zones")[name];
}

Value MetadataManager::get_node_metadata(const Node& node) const noexcept {
    const Value id = node.properties["metadata"];
    return id.kind() == Value::Kind::string ? get_object(id.as_string()) : Value();
}

Value MetadataManager::get_node_metadata(std::string_view node_name) const noexcept {
    const auto node = pack_ ? pack_->find_node(node_name) : std::nullopt;
    return node ? get_node_metadata(*node) : Value();
}

} // namespace levelpack
