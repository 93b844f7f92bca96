#pragma once

// The structs of a pack, exactly as they lie in the file. docs/pack-format.md is the specification.
// None has implicit padding, so writing one writes no undefined bytes.

#include <levelpack/contents.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace levelpack::format {

static_assert(std::endian::native == std::endian::little,
              "packs are used in place, and are little-endian");

inline constexpr std::array<char, 8> kMagic{'\x89', 'L', 'P', 'A', 'K', '\r', '\n', '\x1a'};
inline constexpr std::uint32_t kVersion = 1;
inline constexpr std::size_t kSectionAlignment = 64;
inline constexpr std::uint32_t kMaxSections = 256;
inline constexpr std::uint32_t kNone = 0xFFFFFFFF;
/// A JSON document nests 256 deep at most.
inline constexpr std::uint32_t kMaxValueDepth = 256;

struct Header {
    std::array<char, 8> magic = kMagic;
    std::uint32_t version = kVersion;
    std::uint32_t checksum =
        0; ///< Of everything after this field, to the end of the section table.
    std::uint64_t file_size = 0;
    std::uint32_t section_count = 0;
    PackKind kind = PackKind::level;
    UpAxis up = UpAxis::z;
    Handedness handedness = Handedness::right;
    std::array<std::uint8_t, 33> reserved{};
};
static_assert(sizeof(Header) == 64);
inline constexpr std::size_t kChecksumStart = 16;

struct SectionEntry {
    static constexpr std::uint32_t kRequired = 1;

    std::array<char, 16> name{};
    std::uint32_t version = 1;
    std::uint32_t flags = 0;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint32_t checksum = 0;
    std::uint32_t reserved = 0;
};
static_assert(sizeof(SectionEntry) == 48);

/// UTF-8 in the `strings` section.
struct Text {
    std::uint32_t offset = 0, size = 0;
};

struct Range {
    std::uint32_t first = 0, count = 0;
};

struct ByteRange {
    std::uint64_t offset = 0, size = 0;
};

/// An array's items are `size` records from `payload` on. An object's are twice as many: key,
/// value, key, value.
struct ValueRecord {
    std::uint32_t kind = 0; ///< A `Value::Kind`.
    std::uint32_t size = 0;
    std::uint64_t payload = 0;
};
static_assert(sizeof(ValueRecord) == 16);

struct InfoRecord {
    static constexpr std::uint32_t kPlaceholder = 1, kHasSpawn = 2;

    std::uint32_t flags = 0;
    std::uint32_t metadata = kNone;
    std::uint32_t level_tree = kNone;
    std::uint32_t instance_tree = kNone;
    std::uint32_t level_draws = 0;
    PlayerBody player;
};
static_assert(sizeof(InfoRecord) == 40);

struct NodeRecord {
    Text name, type, model_path, material_path;
    std::int32_t parent = -1;
    std::uint32_t properties = kNone;
    Quat rotation;
    Vec3 euler, scale;
    Transform transform;
};
static_assert(sizeof(NodeRecord) == 128);

struct ColliderRecord {
    Text name, surface;
    std::uint32_t mask = 0;
    std::uint32_t triangle_count = 0;
    Bounds bounds;
};
static_assert(sizeof(ColliderRecord) == 48);

struct AssetRecord {
    static constexpr std::uint32_t kPlaceholder = 1;

    Text name;
    Range draws, instances;
    std::uint32_t drawn_instances = 0;
    std::uint32_t collision_triangles = 0;
    std::uint32_t flags = 0;
    Bounds bounds;
};
static_assert(sizeof(AssetRecord) == 60);

/// Its matrix has the same index in the `transforms` section.
struct InstanceRecord {
    Text name, surface;
    std::uint32_t mask = 0;
    std::uint32_t asset = 0;
    std::int32_t node = -1;
    std::uint32_t tree = kNone;
    Quat rotation;
    Vec3 scale;
    std::uint32_t flags = 0;

    static constexpr std::uint32_t kDrawn = 1;
    static constexpr std::uint32_t kTreeInWorldSpace = 2; ///< Its matrix has no usable inverse.
};
static_assert(sizeof(InstanceRecord) == 64);

struct SpawnRecord {
    Text name, tag;
    std::int32_t node = -1;
    std::int32_t priority = 0;
    std::uint32_t enabled = 1;
    Vec3 position;
    Quat rotation;
    Vec3 position_with_offset;
};
static_assert(sizeof(SpawnRecord) == 68);

struct ZoneRecord {
    Text name;
    std::int32_t node = -1;
    std::uint32_t shape = 0;
    Transform transform;
};
static_assert(sizeof(ZoneRecord) == 64);

struct CameraRecord {
    std::int32_t node = -1;
    float fov = 0, near_plane = 0, far_plane = 0;
    std::uint32_t is_main = 0;
};
static_assert(sizeof(CameraRecord) == 20);

struct LightRecord {
    std::int32_t node = -1;
    std::uint32_t kind = 0;
    Vec3 color;
    float intensity = 0, range = 0, spot_angle = 0;
};
static_assert(sizeof(LightRecord) == 32);

struct TreeRecord {
    ByteRange bytes;
    std::uint32_t root = 0;
    std::uint32_t item_count = 0; ///< Triangles, or instances.
    Bounds bounds;
};
static_assert(sizeof(TreeRecord) == 48);

struct MeshRecord {
    ContentId id{};
    ByteRange vertices, indices;
    VertexLayout layout;
    std::uint32_t vertex_count = 0;
    std::uint32_t index_size = 0;
    Range lods;
    Bounds bounds;
};
static_assert(sizeof(MeshRecord) == 112);

struct MaterialRecord {
    Text name;
    std::array<float, 4> base_color{};
    Vec3 emissive;
    float metallic = 0, roughness = 0, alpha_cutoff = 0;
    AlphaMode alpha_mode = AlphaMode::opaque;
    std::uint8_t double_sided = 0, unlit = 0, reserved = 0;
    std::array<TextureSlot, 5>
        slots{}; ///< Base colour, normal, metallic-roughness, occlusion, emissive.
};
static_assert(sizeof(TextureSlot) == 32 && sizeof(MaterialRecord) == 212);

struct TextureRecord {
    ContentId id{};
    Text name, media_type;
    ByteRange bytes;
};
static_assert(sizeof(TextureRecord) == 48);
static_assert(sizeof(Lod) == 12 && sizeof(Draw) == 60 && sizeof(Transform) == 48);

/// Every section of this format, in file order. `Array<T>` is a span for a reader and a vector for
/// a writer.
template <template <class> class Array> struct Sections {
    Array<InfoRecord> info;
    Array<char> strings;
    Array<ValueRecord> values;
    Array<NodeRecord> nodes;
    Array<std::uint32_t> node_order;
    Array<ColliderRecord> colliders;
    Array<AssetRecord> assets;
    Array<InstanceRecord> instances;
    Array<Transform> transforms;
    Array<SpawnRecord> spawns;
    Array<ZoneRecord> zones;
    Array<CameraRecord> cameras;
    Array<LightRecord> lights;
    Array<TreeRecord> trees;
    Array<std::byte> tree_data;
    Array<Draw> draws;
    Array<MeshRecord> meshes;
    Array<Lod> lods;
    Array<std::byte> mesh_data;
    Array<MaterialRecord> materials;
    Array<TextureRecord> textures;
    Array<std::byte> texture_data;

    /// Calls `visit(name, array, required)` for each.
    template <class Visit> void for_each(Visit visit) {
        visit("info", info, true);
        visit("strings", strings, true);
        visit("values", values, true);
        visit("nodes", nodes, true);
        visit("node_order", node_order, true);
        visit("colliders", colliders, true);
        visit("assets", assets, true);
        visit("instances", instances, true);
        visit("transforms", transforms, true);
        visit("spawns", spawns, true);
        visit("zones", zones, true);
        visit("cameras", cameras, true);
        visit("lights", lights, true);
        visit("trees", trees, true);
        visit("tree_data", tree_data, true);
        visit("draws", draws, false);
        visit("meshes", meshes, false);
        visit("lods", lods, false);
        visit("mesh_data", mesh_data, false);
        visit("materials", materials, false);
        visit("textures", textures, false);
        visit("texture_data", texture_data, false);
    }
};

constexpr std::uint64_t align_up(std::uint64_t value, std::uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

} // namespace levelpack::format
