#include "validator/import/obj/obj_objects.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/weld.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_source.hpp"
#include "validator/import/triangulate.hpp"

#include <levelpack/math.hpp>

#include <fmt/core.h>

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook::obj {

using namespace levelpack;

namespace {

/// Whether this is what an exporter writes after `usemtl` for faces that have no material.
bool means_no_material(std::string_view name) {
    return name.empty() || name == "(null)" || name == "None" || name == "default";
}

/// The model's materials, by name.
class MaterialIndex {
public:
    MaterialIndex(const Source& source, bool reports_missing)
        : source_(source), reports_missing_(reports_missing) {
        // Of two with one name, the first counts.
        const std::vector<ModelMaterial>& materials = source.context.model.materials;
        for (std::size_t index = 0; index < materials.size(); ++index)
            indices_.try_emplace(materials[index].name, static_cast<int>(index));
    }

    /// -1 when there is none, which is reported once for each name.
    int find(std::string_view name) {
        const auto [entry, is_new] = indices_.try_emplace(std::string(name), -1);
        if (is_new && reports_missing_ && !means_no_material(name)) {
            source_.context.out.add(
                Code::material_missing, source_.at(name),
                fmt::format("the material {} is not in the material file", quote(name)),
                "export the model again, with its materials");
        }
        return entry->second;
    }

private:
    const Source& source_;
    bool reports_missing_;
    std::map<std::string, int> indices_;
};

/// Triangles, as the numbers that `welder` gives to their corners.
std::vector<std::uint32_t> welded_triangles(const Faces& faces, const Vertices& vertices,
                                            Welder& welder) {
    std::vector<std::uint32_t> indices;
    std::vector<Vec3> outline;
    std::vector<std::uint32_t> triangles;
    std::span<const Corner> rest = faces.corners;
    for (const std::uint32_t size : faces.sizes) {
        const std::span<const Corner> face = rest.first(size);
        rest = rest.subspan(size);

        outline.clear();
        for (const Corner& corner : face) {
            assert(corner.position < vertices.positions.size());
            outline.push_back(vertices.positions[corner.position]);
        }

        triangles.clear();
        triangulate(outline, triangles);
        for (const std::uint32_t place : triangles) {
            const Corner& corner = face[place];
            indices.push_back(welder.add({corner.position, corner.uv, corner.normal}));
        }
    }
    assert(rest.empty());
    return indices;
}

/// Each distinct corner becomes a vertex. An attribute that any corner has is given to all.
Primitive primitive_from(const Faces& faces, const Vertices& vertices) {
    Primitive primitive;
    Welder welder(faces.corners.size());
    primitive.indices = welded_triangles(faces, vertices, welder);

    bool has_uvs = false;
    bool has_normals = false;
    for (const auto& [position, uv, normal] : welder.keys()) {
        if (uv != kNoIndex) has_uvs = true;
        if (normal != kNoIndex) has_normals = true;
    }
    const bool has_colors = !vertices.colors.empty();

    for (const auto& [position, uv, normal] : welder.keys()) {
        primitive.positions.push_back(vertices.positions[position]);
        if (has_uvs) primitive.uv0.push_back(uv == kNoIndex ? Uv{} : vertices.uvs[uv]);
        if (has_normals)
            primitive.normals.push_back(normal == kNoIndex ? Vec3{} : vertices.normals[normal]);
        if (has_colors) {
            const bool is_listed = position < vertices.colors.size();
            primitive.colors.push_back(is_listed ? vertices.colors[position] : kWhite);
        }
    }
    return primitive;
}

/// An OBJ has no transforms, so only its vertices can say where an object stands.
std::optional<Vec3> base_of(const Object& object, const ModelMesh& mesh, const Vertices& vertices) {
    Bounds box = mesh.bounds();
    for (const std::uint32_t position : object.loose_positions)
        box.add(vertices.positions[position]);
    if (box.empty()) box = object.declared;

    if (box.empty()) return std::nullopt;
    return Vec3{box.center().x, box.min.y, box.center().z};
}

} // namespace

void add_objects(const Source& source, const Contents& contents) {
    // Without its libraries every material is missing, and to name each would not help.
    MaterialIndex materials(source, /*reports_missing=*/contents.has_its_libraries);

    for (const Object& object : contents.objects) {
        if (object.name.empty() && object.faces.empty()) continue;

        ModelMesh mesh;
        for (const auto& [shading, faces] : object.faces) {
            Primitive primitive = primitive_from(faces, contents.vertices);
            primitive.material = materials.find(shading.material);
            primitive.smooth = shading.smooth;
            mesh.primitives.push_back(std::move(primitive));
        }

        ModelNode node{.name = std::string(object.name)};
        node.base = base_of(object, mesh, contents.vertices);
        node.mesh = source.context.add_mesh(std::move(mesh));
        source.context.add_node(std::move(node));
    }
}

} // namespace levelcook::obj
