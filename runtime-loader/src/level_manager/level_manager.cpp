#include "runtime-loader/format/records.hpp"
#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/level_manager/cooked_level.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/shared_packs.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/level_manager.hpp>
#include <levelpack/math.hpp>
#include <levelpack/metadata_manager.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/table.hpp>
#include <levelpack/value.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace levelpack {
namespace fs = std::filesystem;
namespace {

/// Metres above and below the feet in which `ground` looks.
constexpr float kGroundReach = 2;
/// Metres. Feet this far into a floor are simply on it.
constexpr float kFootSink = 0.05F;

/// The floor under the feet, or the one that they have sunk into if that is nearer.
std::optional<RayHit> floor_at(const Collision& collision, Vec3 feet, std::uint32_t mask,
                               Filter filter) {
    const Vec3 up = collision.up();
    const auto depth_of = [&](const RayHit& hit) { return dot(feet - hit.point, up); };
    const auto first_below = [&](Vec3 point) {
        return collision.cast_ray({point + up * kFootSink, -up, kGroundReach + kFootSink, mask},
                                  filter);
    };
    const std::optional<RayHit> below = first_below(feet);
    const bool is_over_floor = below && below->front_face;
    if (is_over_floor && below->distance <= 2 * kFootSink) return below;

    // A floor is met from behind, and the underside of a beam from the front. Feet that have sunk
    // through a thin floor meet both.
    std::optional<RayHit> above = collision.cast_ray({feet, up, kGroundReach, mask}, filter);
    if (above && above->front_face) {
        const bool is_in_the_air = !below || (!is_over_floor && depth_of(*below) < 0);
        if (!is_in_the_air) return below;

        const Vec3 inside = above->point + up * kFootSink;
        const float reach_left = kGroundReach - above->distance - kFootSink;
        const std::optional<RayHit> top =
            collision.cast_ray({inside, up, reach_left, mask}, filter);
        const bool is_its_top = top && !top->front_face;
        return first_below(is_its_top ? top->point : above->point);
    }
    if (!above) return below;

    const Ray to_underside{feet, -up, kGroundReach, mask};
    const auto is_that_object = [&](ObjectId object) { return object == *above; };
    const std::optional<RayHit> underside = collision.cast_ray(to_underside, is_that_object);
    if (underside && !underside->front_face) return first_below(above->point); // inside it
    const bool floor_is_nearer = is_over_floor && depth_of(*below) <= above->distance;
    return floor_is_nearer ? below : first_below(above->point);
}

/// A pack's name is taken as it is, unless only the cooked root has such a file.
fs::path locate_pack(const fs::path& cooked_root, const fs::path& pack) {
    const bool is_under_root =
        !platform::is_reachable(pack) && platform::is_reachable(cooked_root / pack);
    return is_under_root ? cooked_root / pack : pack;
}

/// The pack that a level's folder was cooked to. Failing that, the name may be a pack's own.
fs::path locate_cooked_level(const fs::path& cooked_root, const fs::path& level) {
    fs::path cooked = detail::pack_of_level(cooked_root, level);
    if (!platform::is_reachable(cooked) && platform::is_file(level)) return level;
    return cooked;
}

} // namespace

LevelManager::LevelManager(fs::path cooked_root, OpenMode mode)
    : metadata(nullptr, cooked_root), root_(std::move(cooked_root)), mode_(mode) {}

bool LevelManager::load_level(const fs::path& path) {
    if (path.extension() == format::kExtension) return load_pack(locate_pack(root_, path));
    return load_pack(locate_cooked_level(root_, path));
}

bool LevelManager::load_pack(const fs::path& file) {
    // Stamped first: a cook that replaces the file in between costs only one needless reload.
    const platform::FileStamp stamp = platform::stamp_of(file);
    const auto opened = detail::open_as(file, PackKind::level, mode_);
    if (!opened) {
        error_ = opened.error().message();
        return false;
    }

    error_.clear();
    pack_ = *opened;
    metadata.adopt(pack_);
    path_ = file;

    watched_ = platform::absolute_path(file);
    stamp_ = stamp;
    return true;
}

bool LevelManager::reload_if_changed() {
    if (!pack_) return false;

    const platform::FileStamp stamp = platform::stamp_of(watched_);
    if (stamp == stamp_) return false;
    stamp_ = stamp; // a bad pack is tried once, not every frame

    // Copies, since `load_pack` writes to both.
    const fs::path path_as_given = path_;
    const fs::path watched = watched_;
    const bool loaded = load_pack(watched);
    path_ = path_as_given;

    // A copy of the cooked folder may bring a level before the shared packs that it needs.
    if (!loaded && detail::is_about_a_shared_pack(error_)) stamp_ = {};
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
    std::optional<RayHit> hit = floor_at(collision(), position, mask, filter);
    if (!hit) return std::nullopt;
    hit->distance = dot(position - hit->point, collision().up()) + kGroundReach;

    const Value zone_data = metadata.get_zone(hit->object);
    const std::string_view zone = zone_data ? hit->object : std::string_view();
    return Ground{*hit, zone, zone_data};
}

std::vector<Zone> LevelManager::zones_at(Vec3 position) const {
    std::vector<Zone> found;
    if (!pack_) return found;

    // The bare records are tested, since making a whole `Zone` looks up its metadata.
    const auto records = detail::Access::data(*pack_).zones;
    for (std::size_t index = 0; index < records.size(); ++index) {
        Zone volume;
        volume.transform = records[index].transform;
        if (!volume.contains(position)) continue;

        const Zone zone = pack_->zones()[index];
        const bool is_listed = std::ranges::find(found, zone.name, &Zone::name) != found.end();
        if (!is_listed) found.push_back(zone);
    }
    return found;
}

} // namespace levelpack
