#pragma once

#include <levelpack/metadata_manager.hpp>
#include <levelpack/pack.hpp>

#include <string>
#include <vector>

namespace levelpack {

/// What the player stands on.
struct Ground : RayHit {
    std::string_view zone; ///< The collider's name when `zones` has an entry for it; else empty.
    Value zone_data;
};

/// Holds the game's current level. What it returns is valid until the next load, reload or unload,
/// or for as long as the caller holds `current_level()`. Its const members are safe from many
/// threads.
class LevelManager {
public:
    explicit LevelManager(std::filesystem::path cooked_root = "cooked",
                          OpenMode mode = OpenMode::map);

    /// Takes a pack, or a level folder's name under the cooked root, such as `levels/village`.
    /// On failure the previous level stays loaded, and `last_error()` says why.
    bool load_level(const std::filesystem::path& path);
    /// True when the pack was cooked again and the new one is now loaded. Cheap enough to call
    /// every frame.
    bool reload_if_changed();
    void unload_level() noexcept;
    [[nodiscard]] const std::string& last_error() const noexcept { return error_; }

    /// Null when nothing is loaded.
    [[nodiscard]] std::shared_ptr<const Pack> current_level() const noexcept { return pack_; }
    /// The pack's file.
    [[nodiscard]] const std::filesystem::path& current_level_path() const noexcept { return path_; }

    [[nodiscard]] std::optional<Spawn> get_spawn_point() const noexcept;
    [[nodiscard]] Vec3 get_spawn_offset() const noexcept;
    [[nodiscard]] std::optional<Node> find_node(std::string_view name) const noexcept;
    [[nodiscard]] Table<Node> find_nodes(std::string_view prefix) const noexcept;
    [[nodiscard]] std::optional<Asset> get_asset(std::string_view name) const noexcept;
    [[nodiscard]] Table<Asset> assets() const noexcept;
    [[nodiscard]] Table<Instance> instances() const noexcept;

    [[nodiscard]] Collision collision() const noexcept;
    [[nodiscard]] Table<Collider> colliders() const noexcept;
    /// `1 << collision.mask`.
    [[nodiscard]] std::uint32_t collision_mask() const noexcept;
    /// The floor that feet at `position` are on or over, or have sunk into, within 2 m. Its
    /// `distance` is from 2 m above them.
    [[nodiscard]] std::optional<Ground> ground(Vec3 position, std::uint32_t mask = kAllMasks,
                                               Filter filter = {}) const noexcept;
    /// The volumes that contain the point, each zone once.
    [[nodiscard]] std::vector<Zone> zones_at(Vec3 position) const;

    /// Follows the loaded level.
    MetadataManager metadata;

private:
    bool load_pack(const std::filesystem::path& file);

    std::filesystem::path root_;
    std::filesystem::path path_;
    std::filesystem::path watched_; // absolute, so that a change of working directory does no harm
    OpenMode mode_;
    std::shared_ptr<const Pack> pack_;
    std::array<std::uint64_t, 3> stamp_{};
    std::string error_;
};

} // namespace levelpack
