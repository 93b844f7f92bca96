#pragma once

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/gameplay.hpp>
#include <levelpack/nav_data.hpp>
#include <levelpack/result.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace levelpack {

enum class OpenMode : std::uint8_t {
    map,  ///< Costs the same for any size of level.
    copy, ///< Reads the file into memory and closes it, so that Windows lets a cook replace it.
};

struct Section {
    std::string_view name;
    std::uint32_t version = 0;
    bool required = false;
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
};

/// A file in which a pack that was cooked with `--shared-assets` keeps a prop or a texture.
struct SharedFile {
    std::string_view file; ///< Such as `shared/….lpak`, from the folder that it was cooked into.
    std::string_view name; ///< Of what is in it.
    std::uint64_t bytes = 0;
};

class Pack;
/// For a game that has its own way to files. It is given a `SharedFile::file`.
using SharedFileOpener = std::function<Result<std::shared_ptr<const Pack>>(std::string_view file)>;

/// A cooked level or scene, read-only and safe to use from many threads.
/// Tables, names and spans point into it. They survive a move of the pack, but not its destruction.
class Pack {
public:
    /// What the bytes of a pack in the caller's memory must be aligned to.
    static constexpr std::size_t kAlignment = 16;

    /// Checks only the header and the section table. The rest is guarded where it is used.
    /// Its shared files are looked for in its folder and those above, and are opened once for all
    /// the packs that use them.
    [[nodiscard]] static Result<Pack> open(const std::filesystem::path& file,
                                           OpenMode mode = OpenMode::map);
    /// Uses `bytes` in place: they must outlive the pack. 64-byte alignment is fastest.
    [[nodiscard]] static Result<Pack> open(std::span<const std::byte> bytes);
    [[nodiscard]] static Result<Pack> open(std::span<const std::byte> bytes,
                                           const SharedFileOpener& open_shared);

    Pack(Pack&&) noexcept;
    Pack& operator=(Pack&&) noexcept;
    ~Pack();

    /// The full check of every byte and index, in time linear in the size. Of an optional section
    /// from a later levelcook it checks the checksum alone, and no link into it.
    [[nodiscard]] Result<void> verify() const;
    /// Whether any query or look-up has met bytes that make no sense.
    [[nodiscard]] bool damage_seen() const noexcept;

    [[nodiscard]] std::uint32_t format_version() const noexcept;
    [[nodiscard]] PackKind kind() const noexcept;
    [[nodiscard]] UpAxis up_axis() const noexcept;
    [[nodiscard]] Handedness handedness() const noexcept;
    /// From the designer's axes to the pack's, for positions in metadata and in custom properties,
    /// which stay as they were typed. It changes nothing without `--up` or `--handedness`.
    [[nodiscard]] Transform from_source() const noexcept;
    [[nodiscard]] Table<Section> sections() const noexcept;
    [[nodiscard]] std::span<const std::byte> bytes() const noexcept;
    [[nodiscard]] Table<SharedFile> shared_files() const noexcept;
    /// Cooked with `--lenient` from a folder that had no model.
    [[nodiscard]] bool is_placeholder() const noexcept;

    /// A level's `level_metadata.json`, or a scene's metadata under its node JSON keys.
    [[nodiscard]] Value metadata() const noexcept;
    [[nodiscard]] PlayerBody player() const noexcept;

    /// The whole level, with every body at rest. A `World` adds change.
    [[nodiscard]] Collision collision() const noexcept;
    /// Sorted by name. A name repeats when its triangles have several surfaces or bodies. Props and
    /// a scene's objects are in `instances()`.
    [[nodiscard]] Table<Collider> colliders() const noexcept;
    /// Sorted by name.
    [[nodiscard]] Table<Asset> assets() const noexcept;
    [[nodiscard]] std::optional<Asset> find_asset(std::string_view name) const noexcept;
    /// Grouped by asset.
    [[nodiscard]] Table<Instance> instances() const noexcept;

    [[nodiscard]] Table<Node> nodes() const noexcept;
    /// The first of that name, by binary search.
    [[nodiscard]] std::optional<Node> find_node(std::string_view name) const noexcept;
    /// Those whose names start with `prefix`, sorted by name.
    [[nodiscard]] Table<Node> find_nodes(std::string_view prefix) const noexcept;
    /// The index of the node that a hit's triangle came from, or -1. A collider may be made of
    /// several. The hit must be on this pack: see `World::pack`.
    [[nodiscard]] std::int32_t node_of(ObjectId object, std::uint32_t triangle) const noexcept;
    /// For a hit on a prop: the collider that it came from, as an index into its `Asset::nodes`. It
    /// is -1 for a drawn mesh.
    [[nodiscard]] std::int32_t asset_node_of(ObjectId object,
                                             std::uint32_t triangle) const noexcept;

    /// In selection order: enabled `default` ones first, then by falling priority, then as
    /// authored.
    [[nodiscard]] Table<Spawn> spawns() const noexcept;
    /// Where the player starts.
    [[nodiscard]] std::optional<Spawn> spawn() const noexcept;
    /// A level's volumes, or a scene's triggers.
    [[nodiscard]] Table<Zone> zones() const noexcept;
    /// These two include those inside props, once for each instance.
    [[nodiscard]] Table<Camera> cameras() const noexcept;
    [[nodiscard]] Table<Light> lights() const noexcept;

    /// Each after the one that it is inside.
    [[nodiscard]] Table<Body> bodies() const noexcept;
    /// In the order of their nodes.
    [[nodiscard]] Table<Mark> marks() const noexcept;
    [[nodiscard]] std::optional<Mark> find_mark(std::int32_t node) const noexcept;
    [[nodiscard]] Table<Path> paths() const noexcept;

    // Both empty unless cooked with `--navmesh`.
    [[nodiscard]] Table<NavAgent> nav_agents() const noexcept;
    [[nodiscard]] Table<std::string_view> nav_surfaces() const noexcept;

    // All empty when cooked with `--no-render`.
    /// What the level itself draws; props draw through their `Asset`.
    [[nodiscard]] Table<Draw> draws() const noexcept;
    [[nodiscard]] Table<Mesh> meshes() const noexcept;
    [[nodiscard]] Table<Material> materials() const noexcept;
    [[nodiscard]] Table<Texture> textures() const noexcept;

private:
    friend struct detail::Access;
    explicit Pack(std::unique_ptr<detail::PackData> data);
    std::unique_ptr<detail::PackData> data_;
};

} // namespace levelpack
