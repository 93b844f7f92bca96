#pragma once

// A model file as a correct viewer shows it with nothing playing, whatever its format.

#include "validator/base/data.hpp"

#include <levelpack/render.hpp>

namespace levelcook {

inline constexpr std::size_t kMaxModelNodes = 1'000'000;
inline constexpr std::size_t kMaxHierarchyDepth = 256;
inline constexpr std::uint64_t kMaxTriangles = 100'000'000;

using Uv = std::array<float, 2>;
using Color = std::array<std::uint16_t, 4>;

/// Triangles of one material. Each attribute but the positions may be empty.
struct Primitive {
    std::vector<levelpack::Vec3> positions, normals;
    std::vector<Uv> uv0, uv1;
    std::vector<Color> colors;
    std::vector<std::uint32_t> indices;
    int material = -1;
    bool smooth = false; ///< How to make up normals when there are none.
};

struct ModelMesh {
    std::vector<Primitive> primitives;
    [[nodiscard]] std::uint64_t triangle_count() const;
    [[nodiscard]] levelpack::Bounds bounds() const;
};

struct ModelNode {
    std::string name{};
    int parent = -1;
    levelpack::Matrix world{};
    int mesh = -1;
    std::vector<levelpack::Matrix>
        copies{}; ///< Where the mesh stands, when that is not simply at the node.
    Data properties{};
    bool hidden = false;
    /// For a format without empties: the centre of the base of the object's bounds.
    std::optional<levelpack::Vec3> base{};

    [[nodiscard]] std::span<const levelpack::Matrix> placements() const {
        return copies.empty() ? std::span(&world, 1) : std::span(copies);
    }
};

struct ModelImage {
    std::string name, bytes;
};

struct ModelMaterial {
    std::string name{};
    levelpack::Material values{}; ///< Without its name. Its slots index `Model::images`.
};

struct Model {
    std::string file;
    std::vector<ModelNode> nodes; ///< Each after its parent.
    std::vector<ModelMesh> meshes;
    std::vector<ModelMaterial> materials;
    std::vector<ModelImage> images;

    [[nodiscard]] Location at(const ModelNode& node) const {
        return Location{.file = file}.about(node.name,
                                            node.base.value_or(node.world.origin.as<float>()));
    }
};

/// A material's texture slots, in a pack's order.
template <class M> auto slots_of(M& material) {
    return std::array{&material.base_color_texture, &material.normal_texture,
                      &material.metallic_roughness_texture, &material.occlusion_texture,
                      &material.emissive_texture};
}

Color to_color(float red, float green, float blue, float alpha);

/// From Y up to Blender's Z up: (x, y, z) becomes (x, -z, y), exactly.
void turn_z_up(Model& model);

} // namespace levelcook
