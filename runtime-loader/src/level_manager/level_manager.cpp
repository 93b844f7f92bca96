#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/level_manager.hpp>

namespace levelpack {
namespace fs = std::filesystem;

LevelManager::LevelManager(fs::path cooked_root, OpenMode mode)
    : root_(std::move(cooked_root)), mode_(mode) {}

bool LevelManager::load_level(const fs::path& path) {
    std::error_code ignored;
    if (path.extension() == ".lpak") {
        const bool under_root = !fs::exists(path, ignored) && fs::exists(root_ / path, ignored);
        return load_pack(under_root ? root_ / path : path);
    }
    // Appended, since a folder such as "cave.v2" has no extension to replace.
    fs::path file = root_ / (path.has_filename() ? path : path.parent_path());
    file += ".lpak";
    return load_pack(!fs::exists(file, ignored) && fs::is_regular_file(path, ignored) ? path
                                                                                      : file);
}

bool LevelManager::load_pack(const fs::path& file) {
    // Taken first: if a cook replaces the file in between, the worst outcome is one needless
    // reload.
    const platform::FileStamp stamp = platform::stamp_of(file);
    auto opened = detail::open_shared(file, PackKind::level, mode_);
    error_ = opened ? "" : opened.error().message();
    if (!opened) return false;
    std::error_code ignored;
    pack_ = *opened;
    metadata = MetadataManager(pack_);
    path_ = file;
    watched_ = fs::absolute(file, ignored);
    stamp_ = stamp;
    return true;
}

bool LevelManager::reload_if_changed() {
    if (!pack_) return false;
    const platform::FileStamp now = platform::stamp_of(watched_);
    if (now == stamp_) return false;
    stamp_ = now; // a bad pack is tried once, not every frame
    const fs::path as_given = path_;
    const bool loaded = load_pack(fs::path(watched_));
    path_ = as_given;
    return loaded;
}

void LevelManager::unload_level() noexcept {
    pack_.reset();
    metadata.unload();
    path_.clear();
}

std::optional<Spawn> LevelManager::get_spawn_point() const noexcept {
    return pack_ ? pack_->spawn() : std::nullopt;
}
Vec3 LevelManager::get_spawn_offset() const noexcept { return metadata.get_spawn().offset; }

std::optional<Node> LevelManager::find_node(std::string_view name) const noexcept {
    return pack_ ? pack_->find_node(name) : std::nullopt;
}
Table<Node> LevelManager::find_nodes(std::string_view prefix) const noexcept {
    return pack_ ? pack_->find_nodes(prefix) : Table<Node>();
}
std::optional<Asset> LevelManager::get_asset(std::string_view name) const noexcept {
    return pack_ ? pack_->find_asset(name) : std::nullopt;
}
Table<Asset> LevelManager::assets() const noexcept {
    return pack_ ? pack_->assets() : Table<Asset>();
}
Table<Instance> LevelManager::instances() const noexcept {
    return pack_ ? pack_->instances() : Table<Instance>();
}
Table<Collider> LevelManager::colliders() const noexcept {
    return pack_ ? pack_->colliders() : Table<Collider>();
}
Collision LevelManager::collision() const noexcept {
    return pack_ ? pack_->collision() : Collision();
}
std::uint32_t LevelManager::collision_mask() const noexcept {
    return 1U << metadata.get_collision().mask;
}

std::optional<Ground> LevelManager::ground(Vec3 position, std::uint32_t mask,
                                           Filter filter) const noexcept {
    const auto hit = collision().cast_ray({position + Vec3{0, 0, 2}, {0, 0, -1}, 4, mask}, filter);
    if (!hit) return std::nullopt;
    const Value zone = metadata.get_zone(hit->object);
    return Ground{*hit, zone ? hit->object : std::string_view(), zone};
}

std::vector<Zone> LevelManager::zones_at(Vec3 position) const {
    std::vector<Zone> found;
    if (!pack_) return found;
    const auto records = detail::Access::data(*pack_).zones;
    for (std::size_t index = 0; index < records.size(); ++index) {
        Zone volume; // the metadata is looked up only for a hit
        volume.transform = records[index].transform;
        if (!volume.contains(position)) continue;
        const Zone zone = pack_->zones()[index];
        if (std::ranges::find(found, zone.name, &Zone::name) == found.end()) found.push_back(zone);
    }
    return found;
}

} // namespace levelpack
