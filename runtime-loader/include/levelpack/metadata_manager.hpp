#pragma once

#include <levelpack/pack.hpp>

#include <string>

namespace levelpack {

// Known fields are typed, with their defaults applied, and their vectors are in the pack's axes.
// `data` is the whole entry as it was typed, with the game's own keys.

struct LevelInfo {
    std::string_view name;
    Value version; ///< A number or a string, as authored.
    Value data;
};

struct CollisionSettings {
    std::string_view node_prefix = "COL_";
    int mask = 1; ///< A bit number.
    bool debug = false;
    bool player_physics = true;
    bool use_visible = false;
    Value data;
};

struct SpawnSettings {
    Vec3 offset{0, 0, 1};
    std::optional<Vec3> position;
    float heading = 0; ///< Degrees, anticlockwise as seen from above.
    Value data;
};

struct DialogSettings {
    bool enabled = true;
    Value data;
};

struct SurfaceType {
    std::string_view footstep_sound;
    float footstep_volume = 1;
    Value data;
};

struct AssetSettings {
    std::string_view path;
    Vec3 scale{1, 1, 1};
    bool use_placeholder_scale = false;
    std::string_view collision = "prefixed";
    std::string_view surface = "default";
    int mask = 1; ///< A bit number.
    Value data;
};

/// A level's `level_metadata.json`, read from its pack. What it returns is valid until the next
/// load or unload, or for as long as the caller holds `pack()`.
class MetadataManager {
public:
    MetadataManager() = default;
    explicit MetadataManager(std::shared_ptr<const Pack> pack,
                             std::filesystem::path cooked_root = "cooked")
        : pack_(std::move(pack)), root_(std::move(cooked_root)) {}

    /// Takes a pack; or a name such as `levels/village/level_metadata.json`, which stands for that
    /// level's pack under the cooked root. False for a missing or invalid pack; what was loaded
    /// then stays, and `last_error()` says why.
    bool load(const std::filesystem::path& pack);
    /// The same, for a pack that the caller has opened or has failed to.
    bool adopt(const Result<std::shared_ptr<const Pack>>& pack);
    void unload() noexcept { pack_.reset(); }
    [[nodiscard]] const std::string& last_error() const noexcept { return error_; }
    [[nodiscard]] std::shared_ptr<const Pack> pack() const noexcept { return pack_; }

    /// The whole document; an empty object when nothing is loaded.
    [[nodiscard]] Value data() const noexcept;

    [[nodiscard]] LevelInfo get_level() const noexcept;
    [[nodiscard]] CollisionSettings get_collision() const noexcept;
    [[nodiscard]] SpawnSettings get_spawn() const noexcept;
    [[nodiscard]] DialogSettings get_dialog() const noexcept;

    [[nodiscard]] std::optional<SurfaceType> get_surface(std::string_view name) const noexcept;
    /// `COL_Wall.002` takes the entry of `COL_Wall` when it has none. With no answer, use
    /// `default`.
    [[nodiscard]] std::optional<std::string_view>
    get_collision_surface(std::string_view collider) const noexcept;
    [[nodiscard]] std::optional<AssetSettings> get_asset(std::string_view name) const noexcept;

    // Each gives an absent value when there is no such entry.
    [[nodiscard]] Value get_object(std::string_view id) const noexcept;
    [[nodiscard]] Value get_object_type(std::string_view type) const noexcept;
    [[nodiscard]] Value get_zone(std::string_view name) const noexcept;
    /// The entry of `objects` that the node's `metadata` property names.
    [[nodiscard]] Value get_node_metadata(const Node& node) const noexcept;
    [[nodiscard]] Value get_node_metadata(std::string_view node_name) const noexcept;

private:
    [[nodiscard]] Transform from_source() const noexcept;
    [[nodiscard]] Value section(std::string_view name) const noexcept;

    std::shared_ptr<const Pack> pack_;
    std::filesystem::path root_ = "cooked";
    std::string error_;
};

} // namespace levelpack
