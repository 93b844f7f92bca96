#pragma once

// A model file as a correct viewer shows it with nothing playing, whatever its format.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/data.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/render.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace levelcook {

// These bound the memory and the stack that a file can ask for.
inline constexpr std::size_t kMaxModelNodes = 1'000'000;
inline constexpr std::size_t kMaxHierarchyDepth = 256;
inline constexpr std::uint64_t kMaxTriangles = 100'000'000; ///< Counting every copy of a mesh.

/// (0, 0) is the image's top left.
using Uv = std::array<float, 2>;
/// Linear RGBA, with 65535 for 1.
using Color = std::array<std::uint16_t, 4>;

/// As glTF has it.
struct Tangent {
    levelpack::Vec3 direction; ///< In which U grows.
    float side = 1;            ///< cross(normal, direction) times this points up the image.
};

/// Triangles of one material. Each attribute but the positions may be empty.
struct Primitive {
    std::vector<levelpack::Vec3> positions;
    std::vector<levelpack::Vec3> normals;
    std::vector<Uv> uv0;
    std::vector<Uv> uv1;
    std::vector<Color> colors;
    std::vector<Tangent> tangents{}; ///< Only beside normals.
    std::vector<std::uint32_t> indices;
    int material = -1;   ///< An index into `Model::materials`, or -1.
    bool smooth = false; ///< How to make up normals when there are none.
};

struct ModelMesh {
    std::vector<Primitive> primitives;
    std::string name{}; ///< Of the mesh itself, where the format has one. It gives no role.
    std::vector<std::array<levelpack::Vec3, 2>> edges{}; ///< The loose ones, as written.
    std::vector<std::string> property_names{};           ///< Of the mesh's own custom properties.

    [[nodiscard]] std::uint64_t triangle_count() const;
    /// Of the vertices that its triangles use.
    [[nodiscard]] levelpack::Bounds bounds() const;
};

/// What Blender shows in its viewport, and does not render.
enum class Helper : std::uint8_t { none, unrendered, cutter };

struct ModelNode {
    std::string name{};
    int parent = -1; ///< An index into `Model::nodes`, or -1.
    levelpack::Matrix world{};
    int mesh = -1; ///< An index into `Model::meshes`, or -1.
    /// Where the mesh stands, when that is not simply at the node.
    std::vector<levelpack::Matrix> copies{};
    Data properties{};
    bool hidden = false;
    Helper helper = Helper::none; ///< Any other is hidden too.
    /// For a format without empties: the centre of the base of the object's bounds.
    std::optional<levelpack::Vec3> base{};
    /// An OBJ's groups, which hold some or all of the object's faces.
    std::vector<std::string> groups{};
    /// Its name is from an OBJ's `g`, and so may be several names between spaces.
    bool is_group_list = false;

    /// Every place where the mesh stands.
    [[nodiscard]] std::span<const levelpack::Matrix> placements() const {
        return copies.empty() ? std::span(&world, 1) : std::span(copies);
    }
};

struct ModelImage {
    std::string name;
    SharedBytes file;
};

struct ModelMaterial {
    std::string name{};
    levelpack::Material values{}; ///< Without its name. Its slots index `Model::images`.
    Data properties{};
};

/// Where keyframes put a node in the world, while its ancestors stand still.
struct ModelKey {
    double seconds = 0;
    levelpack::Matrix world{};
};

/// Between two keys, the node moves in a line and turns at an even pace.
struct ModelMotion {
    std::size_t node = 0;
    std::vector<ModelKey> keys{};
};

struct Model {
    std::string file;
    std::vector<ModelNode> nodes; ///< Each after its parent.
    std::vector<ModelMesh> meshes;
    std::vector<ModelMaterial> materials;
    std::vector<ModelImage> images;
    std::vector<ModelMotion> motions{}; ///< In the order of their nodes.
    // Each faces along its node's -Z, or along +Y once Z is up. Only its node places it.
    std::vector<levelpack::Light> lights{};
    std::vector<levelpack::Camera> cameras{};
    /// What was hidden in Blender's viewport, and so has no node. These have no mesh or parent.
    std::vector<ModelNode> hidden_objects{};

    /// Where a finding about `node` points.
    [[nodiscard]] Location at(const ModelNode& node) const;
    /// The node, or its nearest ancestor that has a name. An optimiser hangs meshes under those.
    [[nodiscard]] std::size_t nearest_named(std::size_t node) const;
};

/// Pointers to a material's texture slots, in a pack's order.
template <class MaybeConstMaterial> auto slots_of(MaybeConstMaterial& material) {
    return std::array{&material.base_color_texture, &material.normal_texture,
                      &material.metallic_roughness_texture, &material.occlusion_texture,
                      &material.emissive_texture};
}

/// Each part is clamped to between 0 and 1, and NaN counts as 0.
Color to_color(float red, float green, float blue, float alpha);

/// From Y up to Blender's Z up: (x, y, z) becomes (x, -z, y), exactly.
void turn_z_up(Model& model);

} // namespace levelcook
