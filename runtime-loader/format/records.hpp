#pragma once

// The structs of a pack, exactly as they lie in the file. docs/pack-format.md is the specification.
// None has implicit padding, so writing one writes no undefined bytes.
//
// A record never holds a struct of the public API, which could then not grow. It holds only the
// fixed shapes of math.hpp, and enums whose numbers are pinned below.

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/nav_data.hpp>
#include <levelpack/render.hpp>
#include <levelpack/value.hpp>

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace levelpack::format {

static_assert(std::endian::native == std::endian::little,
              "packs are used in place, and are little-endian");
static_assert(sizeof(Vec3) == 12 && sizeof(Quat) == 16);
static_assert(sizeof(Bounds) == 24 && sizeof(Transform) == 48);

static_assert(PackKind::level == PackKind{1} && PackKind::scene == PackKind{2});
static_assert(PackKind::shared == PackKind{3});
static_assert(UpAxis::y == UpAxis{1} && UpAxis::z == UpAxis{2});
static_assert(Handedness::right == Handedness{1} && Handedness::left == Handedness{2});
static_assert(Wrap::clamp == Wrap{1} && Wrap::mirror == Wrap{2});
static_assert(AlphaMode::mask == AlphaMode{1} && AlphaMode::blend == AlphaMode{2});
static_assert(Zone::Shape::sphere == Zone::Shape{1});
static_assert(Light::Kind::point == Light::Kind{1} && Light::Kind::spot == Light::Kind{2});
static_assert(Gait::jump == Gait{2} && Gait::ride == Gait{6} && Gait::link == Gait{8});
static_assert(Value::Kind::null == Value::Kind{1} && Value::Kind::boolean == Value::Kind{2});
static_assert(Value::Kind::integer == Value::Kind{3} &&
              Value::Kind::big_unsigned == Value::Kind{4});
static_assert(Value::Kind::real == Value::Kind{5} && Value::Kind::string == Value::Kind{6});
static_assert(Value::Kind::array == Value::Kind{7} && Value::Kind::object == Value::Kind{8});

inline constexpr std::string_view kExtension = ".lpak";

inline constexpr std::array<char, 8> kMagic{'\x89', 'L', 'P', 'A', 'K', '\r', '\n', '\x1a'};
inline constexpr std::uint32_t kVersion = 1;
/// Bytes: a cache line, so that a tree's nodes do not straddle more lines than they must.
inline constexpr std::size_t kSectionAlignment = 64;
/// Bytes, of vertices, indices and images: what graphics APIs ask of an upload.
inline constexpr std::size_t kBufferAlignment = 16;
/// Bounds the work of opening a pack.
inline constexpr std::uint32_t kMaxSections = 256;
/// An unsigned index that points to nothing.
inline constexpr std::uint32_t kNone = 0xFFFFFFFF;
/// Levels of nesting in a JSON document, so that a recursive walk of one is safe.
inline constexpr std::uint32_t kMaxValueDepth = 256;

struct Header {
    std::array<char, 8> magic = kMagic;
    std::uint32_t version = kVersion;
    std::uint32_t checksum = 0; ///< Of all after this field, to the end of the section table.
    std::uint64_t file_size = 0;
    std::uint32_t section_count = 0;
    PackKind kind = PackKind::level;
    UpAxis up = UpAxis::z;
    Handedness handedness = Handedness::right;
    std::array<std::uint8_t, 33> reserved{};
};
static_assert(sizeof(Header) == 64);
inline constexpr std::size_t kChecksumStart = offsetof(Header, file_size);

struct SectionEntry {
    static constexpr std::uint32_t kRequired = 1;

    std::array<char, 16> name{};
    std::uint32_t version = 0;
    std::uint32_t flags = 0;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint32_t checksum = 0;
    std::uint32_t reserved = 0;

    [[nodiscard]] constexpr bool is_required() const { return (flags & kRequired) != 0; }
};
static_assert(sizeof(SectionEntry) == 48);

constexpr std::size_t end_of_table(std::size_t section_count) {
    return sizeof(Header) + section_count * sizeof(SectionEntry);
}

/// UTF-8 in the `strings` section.
struct Text {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

/// Of records in another section.
struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// In a data section. For a tree, a mesh or an image, it may be in a shared pack's instead.
struct ByteRange {
    /// The bits of `offset` above these count the records of `shared_files`, from 1.
    static constexpr unsigned kOffsetBits = 40;

    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    /// 0 for the pack's own section.
    [[nodiscard]] constexpr std::uint64_t shared_number() const { return offset >> kOffsetBits; }
    [[nodiscard]] constexpr std::uint64_t offset_in_section() const {
        return offset - (shared_number() << kOffsetBits);
    }
};

struct SharedFileRecord {
    Text file;
    Text name;
    std::uint64_t size = 0;
    std::uint32_t checksum = 0; ///< Its header's, which covers those of its sections.
    std::uint32_t reserved = 0;
};
static_assert(sizeof(SharedFileRecord) == 32);

/// An array's items are `size` records from `payload` on. An object's are twice as many: key,
/// value, key, value.
struct ValueRecord {
    std::uint32_t kind = 0; ///< A `Value::Kind`.
    std::uint32_t size = 0;
    std::uint64_t payload = 0;
};
static_assert(sizeof(ValueRecord) == 16);

struct PlayerRecord {
    float radius = 0;
    float height = 0;
    float step = 0;
    float slope = 0;
    float jump = 0;
};
static_assert(sizeof(PlayerRecord) == 20);

struct InfoRecord {
    static constexpr std::uint32_t kPlaceholder = 1;
    static constexpr std::uint32_t kHasSpawn = 2;

    std::uint32_t flags = 0;
    std::uint32_t metadata = kNone;
    std::uint32_t level_tree = kNone;
    std::uint32_t instance_tree = kNone;
    std::uint32_t level_draws = 0;
    PlayerRecord player;
};
static_assert(sizeof(InfoRecord) == 40);

/// Of the source of a pack that has other axes.
struct SourceAxesRecord {
    UpAxis up = UpAxis::z;
    Handedness handedness = Handedness::right;
    std::uint16_t reserved = 0;
};
static_assert(sizeof(SourceAxesRecord) == 4);

struct NodeRecord {
    Text name;
    Text type;
    Text model_path;
    Text material_path;
    std::int32_t parent = -1;
    std::uint32_t properties = kNone;
    Quat rotation;
    Vec3 euler;
    Vec3 scale;
    Transform transform;
};
static_assert(sizeof(NodeRecord) == 128);

struct ColliderRecord {
    Text name;
    Text surface;
    std::uint32_t mask = 0;
    std::uint32_t triangle_count = 0;
    Bounds bounds;
};
static_assert(sizeof(ColliderRecord) == 48);

struct AssetRecord {
    static constexpr std::uint32_t kPlaceholder = 1;

    Text name;
    Range draws;
    Range instances;
    std::uint32_t drawn_instances = 0;
    std::uint32_t collision_triangles = 0;
    std::uint32_t flags = 0;
    Bounds bounds;
};
static_assert(sizeof(AssetRecord) == 60);

/// Its matrix has the same index in the `transforms` section.
struct InstanceRecord {
    static constexpr std::uint32_t kDrawn = 1;
    static constexpr std::uint32_t kTreeInWorldSpace = 2; ///< Its matrix has no usable inverse.

    Text name;
    Text surface;
    std::uint32_t mask = 0;
    std::uint32_t asset = 0;
    std::int32_t node = -1;
    std::uint32_t tree = kNone;
    Quat rotation;
    Vec3 scale;
    std::uint32_t flags = 0;
};
static_assert(sizeof(InstanceRecord) == 64);

struct SpawnRecord {
    Text name;
    Text tag;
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
    std::uint32_t shape = 0; ///< A `Zone::Shape`.
    Transform transform;
};
static_assert(sizeof(ZoneRecord) == 64);

struct CameraRecord {
    std::int32_t node = -1;
    float fov = 0;
    float near_plane = 0;
    float far_plane = 0;
    std::uint32_t is_main = 0;
};
static_assert(sizeof(CameraRecord) == 20);

struct LightRecord {
    std::int32_t node = -1;
    std::uint32_t kind = 0; ///< A `Light::Kind`.
    Vec3 color;
    float intensity = 0;
    float range = 0;
    float spot_angle = 0;
};
static_assert(sizeof(LightRecord) == 32);

struct TreeRecord {
    ByteRange bytes;
    std::uint32_t root = 0;
    std::uint32_t item_count = 0; ///< Triangles, or instances.
    Bounds bounds;
};
static_assert(sizeof(TreeRecord) == 48);

/// The player's settings that `InfoRecord` has no room for.
struct PlayerExtraRecord {
    float gravity = 0;
    float crouch = 0;
    std::uint32_t mask = 0;
};
static_assert(sizeof(PlayerExtraRecord) == 12);

constexpr PlayerRecord player_record_of(const PlayerBody& body) {
    return {body.radius, body.height, body.step, body.slope, body.jump};
}

constexpr PlayerExtraRecord extra_record_of(const PlayerBody& body) {
    return {body.gravity, body.crouch, body.mask};
}

constexpr PlayerBody body_from(const PlayerRecord& first, const PlayerExtraRecord& rest) {
    return {.radius = first.radius,
            .height = first.height,
            .step = first.step,
            .slope = first.slope,
            .jump = first.jump,
            .gravity = rest.gravity,
            .crouch = rest.crouch,
            .mask = rest.mask};
}

/// Its first four ranges are of `body_parts`.
struct BodyRecord {
    std::int32_t node = -1;
    std::int32_t parent = -1;
    Range colliders;
    Range instances;
    Range zones;
    Range draws;
    Range keys;
    Transform rest;
    Bounds bounds;
    /// In `body_trees`, and of no bytes for none. Its leaves are copies of the level tree's.
    TreeRecord tree;
};
static_assert(sizeof(BodyRecord) == 168);

struct KeyRecord {
    float seconds = 0;
    Vec3 position;
    Quat turn;
};
static_assert(sizeof(KeyRecord) == 32);

struct MarkRecord {
    static constexpr std::uint32_t kDoor = 1;
    static constexpr std::uint32_t kLadder = 2;
    static constexpr std::uint32_t kKill = 4;
    static constexpr std::uint32_t kSwim = 8;
    static constexpr std::uint32_t kGoal = 16;
    static constexpr std::uint32_t kPassable = 32;
    static constexpr std::uint32_t kNeeded = 64;

    std::int32_t node = -1;
    std::int32_t body = -1;
    std::uint32_t flags = 0;
    std::int32_t teleport = -1;
    Range needs; ///< Of `mark_needs`.
    Text exit;
    Text arrive;
    Bounds bounds;
};
static_assert(sizeof(MarkRecord) == 64);

struct PathRecord {
    std::int32_t node = -1;
    std::uint32_t closed = 0;
    Range points;
};
static_assert(sizeof(PathRecord) == 16);

/// Where a light or a camera of a model stands.
struct FixtureRecord {
    Text name;
    std::int32_t instance = -1;
    Vec3 position;
    Quat rotation;
};
static_assert(sizeof(FixtureRecord) == 40);

struct ModelLightRecord {
    LightRecord light;
    FixtureRecord fixture;
    float inner_spot_angle = 0;
};
static_assert(sizeof(ModelLightRecord) == 76);

struct ModelCameraRecord {
    CameraRecord camera;
    FixtureRecord fixture;
    float view_height = 0;
};
static_assert(sizeof(ModelCameraRecord) == 64);

/// What a spawned copy of an asset collides with, where its first instance does not tell.
struct AssetSolidRecord {
    std::uint32_t asset = 0;
    std::uint32_t tree = kNone;
    Text surface;
    std::uint32_t mask = 0;
};
static_assert(sizeof(AssetSolidRecord) == 20);

/// From `first_triangle` to the next run's, a collider's triangles came from this node.
struct NodeRunRecord {
    std::uint32_t collider = 0;
    std::uint32_t first_triangle = 0;
    std::int32_t node = -1;
};
static_assert(sizeof(NodeRunRecord) == 12);

/// From `first_triangle` to the next run's, a prop's tree has this surface. An empty one leaves it
/// to the instance.
struct SurfaceRunRecord {
    std::uint32_t tree = 0;
    std::uint32_t first_triangle = 0;
    Text surface;
};
static_assert(sizeof(SurfaceRunRecord) == 16);

/// An object of an asset's own file. Its parent counts from the asset's first.
struct AssetNodeRecord {
    std::uint32_t asset = 0;
    NodeRecord node;
};
static_assert(sizeof(AssetNodeRecord) == 132);

/// From `first_triangle` to the next run's, a prop's tree is of this one of its asset's nodes.
struct AssetNodeRunRecord {
    std::uint32_t tree = 0;
    std::uint32_t first_triangle = 0;
    std::int32_t node = -1;
};
static_assert(sizeof(AssetNodeRunRecord) == 12);

/// Its ranges are of `nav_tiles`, `nav_links` and `nav_doors`.
struct NavAgentRecord {
    Text name;
    PlayerRecord body;
    PlayerExtraRecord rest_of_body;
    Vec3 origin;
    float tile_size = 0;
    Range tiles;
    Range links;
    Range doors;
};
static_assert(sizeof(NavAgentRecord) == 80);

struct NavLegRecord {
    std::uint32_t gait = 0; ///< A `Gait`.
    Text object;
    Range points; ///< Of `nav_points`.
};
static_assert(sizeof(NavLegRecord) == 20);

struct NavDoorRecord {
    std::int32_t node = -1;
    std::uint32_t tile = 0; ///< From its agent's first.
    std::uint32_t polygon = 0;
};
static_assert(sizeof(NavDoorRecord) == 12);

struct DrawRecord {
    std::uint32_t mesh = 0;
    std::int32_t material = -1;
    std::int32_t node = -1;
    Transform transform;
};
static_assert(sizeof(DrawRecord) == 60);

/// Byte offsets within a vertex, or -1.
struct LayoutRecord {
    std::int32_t stride = 0;
    std::int32_t position = -1;
    std::int32_t normal = -1;
    std::int32_t uv0 = -1;
    std::int32_t uv1 = -1;
    std::int32_t color = -1;
};
static_assert(sizeof(LayoutRecord) == 24);

struct MeshRecord {
    std::array<std::uint8_t, 16> id{};
    ByteRange vertices;
    ByteRange indices;
    LayoutRecord layout;
    std::uint32_t vertex_count = 0;
    std::uint32_t index_size = 0;
    Range lods;
    Bounds bounds;
};
static_assert(sizeof(MeshRecord) == 112);

struct LodRecord {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    float error = 0;
};
static_assert(sizeof(LodRecord) == 12);

struct SlotRecord {
    std::int32_t texture = -1;
    std::uint8_t uv_set = 0;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    std::uint8_t nearest = 0;
    std::array<float, 6> uv_transform{};
};
static_assert(sizeof(SlotRecord) == 32);

struct MaterialRecord {
    Text name;
    std::array<float, 4> base_color{};
    Vec3 emissive;
    float metallic = 0;
    float roughness = 0;
    float alpha_cutoff = 0;
    AlphaMode alpha_mode = AlphaMode::opaque;
    std::uint8_t double_sided = 0;
    std::uint8_t unlit = 0;
    std::uint8_t reserved = 0;
    SlotRecord base_color_texture;
    SlotRecord normal_texture;
    SlotRecord metallic_roughness_texture;
    SlotRecord occlusion_texture;
    SlotRecord emissive_texture;
};
static_assert(sizeof(MaterialRecord) == 212);

/// Of the material with the same index.
struct StrengthsRecord {
    float normal = 1;
    float occlusion = 1;
    float emissive = 1;

    friend bool operator==(const StrengthsRecord&, const StrengthsRecord&) = default;
};
static_assert(sizeof(StrengthsRecord) == 12);

struct TextureRecord {
    std::array<std::uint8_t, 16> id{};
    Text name;
    Text media_type;
    ByteRange bytes;
};
static_assert(sizeof(TextureRecord) == 48);

/// A size or a place that is known to lie in memory, and so fits a 32-bit program's type too.
constexpr std::size_t in_memory(std::uint64_t number) noexcept {
    assert(number <= SIZE_MAX);
    return static_cast<std::size_t>(number);
}

constexpr std::uint64_t align_up(std::uint64_t value, std::uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

} // namespace levelpack::format
