#pragma once

// What a pack holds for drawing. Every span and name is valid while the pack lives.

#include <levelpack/math.hpp>
#include <levelpack/table.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace levelpack {

/// A hash of the content: equal in any two packs that hold the same mesh or image.
using ContentId = std::array<std::uint8_t, 16>;

/// Byte offsets within an interleaved vertex; -1 for an attribute that the mesh lacks.
struct VertexLayout {
    std::int32_t stride = 0;
    std::int32_t position = -1; ///< 3 floats.
    std::int32_t normal = -1;   ///< 3 floats, of unit length.
    std::int32_t uv0 = -1;      ///< 2 floats. (0, 0) is the image's top left, as in glTF.
    std::int32_t uv1 = -1;
    std::int32_t color = -1; ///< 4 unsigned 16-bit values: linear RGBA, 65535 for 1.
    /// 4 floats, as in glTF: the unit vector in which U grows, and 1 or -1. cross(normal, that
    /// vector) times the fourth points up the image. Only a model that has tangents gives any.
    std::int32_t tangent = -1;
};

/// A run of a mesh's indices. All levels of detail share the mesh's vertices.
struct Lod {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    float error = 0; ///< About how far it strays from the full mesh, in the mesh's own units.
};

/// Triangles of one material. The buffers are 16-byte aligned and can go to a GPU as they are.
struct Mesh {
    ContentId id{};
    VertexLayout layout;
    std::uint32_t vertex_count = 0;
    std::span<const std::byte> vertices;
    std::uint32_t index_size = 0; ///< 2 or 4 bytes.
    std::span<const std::byte> indices;
    std::span<const Lod> lods; ///< The first is the full mesh.
    Bounds bounds;
};

struct Texture {
    ContentId id{};
    std::string_view name;
    std::string_view media_type;      ///< Such as `image/png`.
    std::span<const std::byte> bytes; ///< The image file, unchanged.
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };
enum class AlphaMode : std::uint8_t { opaque, mask, blend };

struct TextureSlot {
    std::int32_t texture = -1; ///< An index into `Pack::textures()`, or -1.
    std::uint8_t uv_set = 0;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    std::uint8_t nearest = 0; ///< 1 to magnify without smoothing.
    /// u' = m[0] u + m[1] v + m[2] and v' = m[3] u + m[4] v + m[5].
    std::array<float, 6> uv_transform{1, 0, 0, 0, 1, 0};
};

/// glTF's metallic-roughness model; colours are linear.
struct Material {
    std::string_view name;
    std::array<float, 4> base_color{1, 1, 1, 1};
    Vec3 emissive; ///< With `emissive_strength` applied.
    float metallic = 0;
    float roughness = 1;
    float alpha_cutoff = 0.5F;
    AlphaMode alpha_mode = AlphaMode::opaque;
    bool double_sided = false;
    bool unlit = false;
    TextureSlot base_color_texture;
    TextureSlot normal_texture;
    TextureSlot metallic_roughness_texture;
    TextureSlot occlusion_texture;
    TextureSlot emissive_texture;
    float normal_scale = 1;       ///< Multiplies the X and Y of the normal map's vector.
    float occlusion_strength = 1; ///< Ambient light is times 1 + this * (the map - 1).
    float emissive_strength = 1;  ///< For an engine that wants it apart from the colour.
};

/// One mesh, placed in the world or in its asset's own space.
struct Draw {
    std::uint32_t mesh = 0;     ///< An index into `Pack::meshes()`.
    std::int32_t material = -1; ///< An index into `Pack::materials()`, or -1.
    std::int32_t node = -1;     ///< An index into `Pack::nodes()`; -1 within an asset.
    Transform transform;
    std::int32_t asset_node = -1; ///< Within an asset: an index into `Asset::nodes`, or -1.
};

} // namespace levelpack
