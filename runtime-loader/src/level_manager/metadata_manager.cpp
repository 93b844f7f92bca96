#include "runtime-loader/format/axes.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/src/level_manager/cooked_level.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/metadata_manager.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>
#include <levelpack/value.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace levelpack {
namespace {

Value object_or_empty(Value value) {
    return value.kind() == Value::Kind::object ? value : Value::empty_object();
}

/// Always a bit of a 32-bit mask, so that a damaged pack cannot cause too long a shift.
int bit_number(Value value, int fallback) {
    constexpr std::int64_t kHighestBit = 31;
    return static_cast<int>(value.as_integer(fallback) & kHighestBit);
}

float as_float(Value value, float fallback) {
    return static_cast<float>(value.as_number(fallback));
}

} // namespace

bool MetadataManager::load(const std::filesystem::path& pack) {
    const bool is_source = pack.filename() == "level_metadata.json";
    const std::filesystem::path file =
        is_source ? detail::pack_of_level(root_, pack.parent_path()) : pack;
    return adopt(detail::open_as(file, PackKind::level, OpenMode::map));
}

bool MetadataManager::adopt(const Result<std::shared_ptr<const Pack>>& pack) {
    if (!pack) {
        error_ = pack.error().message();
        return false;
    }

    error_.clear();
    pack_ = *pack;
    return true;
}

Value MetadataManager::data() const noexcept {
    return pack_ ? object_or_empty(pack_->metadata()) : Value::empty_object();
}

Transform MetadataManager::from_source() const noexcept {
    return pack_ ? pack_->from_source() : Transform();
}

Value MetadataManager::section(std::string_view name) const noexcept {
    return object_or_empty(data()[name]);
}

LevelInfo MetadataManager::get_level() const noexcept {
    const Value level = section("level");
    return {.name = level["name"].as_string(), .version = level["version"], .data = level};
}

CollisionSettings MetadataManager::get_collision() const noexcept {
    const Value collision = section("collision");
    const CollisionSettings defaults;
    return {
        .node_prefix = collision["node_prefix"].as_string(defaults.node_prefix),
        .mask = bit_number(collision["mask"], defaults.mask),
        .debug = collision["debug"].as_bool(defaults.debug),
        .player_physics = collision["player_physics"].as_bool(defaults.player_physics),
        .use_visible = collision["use_visible"].as_bool(defaults.use_visible),
        .data = collision,
    };
}

SpawnSettings MetadataManager::get_spawn() const noexcept {
    const Value spawn = section("spawn");
    const Value position = spawn["position"];
    const SpawnSettings defaults;
    return {
        .offset = from_source().direction(spawn["offset"].as_vec3(defaults.offset)),
        .position = position ? from_source().point(position.as_vec3()) : defaults.position,
        .heading = as_float(spawn["heading"], defaults.heading),
        .data = spawn,
    };
}

DialogSettings MetadataManager::get_dialog() const noexcept {
    const Value dialog = section("dialog");
    const DialogSettings defaults;
    return {.enabled = dialog["enabled"].as_bool(defaults.enabled), .data = dialog};
}

std::optional<SurfaceType> MetadataManager::get_surface(std::string_view name) const noexcept {
    const Value surface = section("surface_types")[name];
    if (!surface) return std::nullopt;

    const SurfaceType defaults;
    return SurfaceType{
        .footstep_sound = surface["footstep_sound"].as_string(),
        .footstep_volume = as_float(surface["footstep_volume"], defaults.footstep_volume),
        .data = surface,
    };
}

std::optional<std::string_view>
MetadataManager::get_collision_surface(std::string_view collider) const noexcept {
    const Value entries = section("collision_surfaces");
    Value entry = entries[collider];
    if (!entry) entry = entries[text::base_name(collider)];

    const Value surface = entry["surface"];
    if (surface.kind() != Value::Kind::string) return std::nullopt;
    return surface.as_string();
}

std::optional<AssetSettings> MetadataManager::get_asset(std::string_view name) const noexcept {
    const Value asset = section("assets")[name];
    if (!asset) return std::nullopt;

    const AssetSettings defaults;
    return AssetSettings{
        .path = asset["path"].as_string(),
        .scale = format::changed_scale(from_source(), asset["scale"].as_vec3(defaults.scale)),
        .use_placeholder_scale = asset["use_placeholder_scale"].as_bool(),
        .collision = asset["collision"].as_string(defaults.collision),
        .surface = asset["surface"].as_string(defaults.surface),
        .mask = bit_number(asset["mask"], get_collision().mask),
        .data = asset,
    };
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
    if (id.kind() != Value::Kind::string) return {};
    return get_object(id.as_string());
}

Value MetadataManager::get_node_metadata(std::string_view node_name) const noexcept {
    if (!pack_) return {};

    const auto node = pack_->find_node(node_name);
    return node ? get_node_metadata(*node) : Value();
}

} // namespace levelpack
