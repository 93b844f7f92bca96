#include "validator/import/obj/obj_objects.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/weld.hpp"
#include "validator/import/model.hpp"
#include "validator/import/obj/mtl_libraries.hpp"
#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_source.hpp"
#include "validator/import/obj/obj_vertices.hpp"
#include "validator/import/triangulate.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace levelcook::obj {

using namespace levelpack;

namespace {

/// Calls `visit(corners, smoothing group)` for each triangle.
template <class Visit>
void for_each_triangle(const Faces& faces, const Vertices& vertices, Visit visit) {
    std::vector<Vec3> outline;
    std::vector<std::uint32_t> places;
    std::span<const Corner> rest = faces.corners;

    for (std::size_t number = 0; number < faces.sizes.size(); ++number) {
        const std::span<const Corner> face = rest.first(faces.sizes[number]);
        rest = rest.subspan(face.size());

        outline.clear();
        for (const Corner& corner : face) {
            assert(corner.position < vertices.positions.size());
            outline.push_back(vertices.positions[corner.position]);
        }
        places.clear();
        triangulate(outline, places);

        for (std::size_t i = 0; i < places.size(); i += 3)
            visit(std::array{face[places[i]], face[places[i + 1]], face[places[i + 2]]},
                  faces.smoothing_groups[number]);
    }
    assert(rest.empty());
}

/// For an object that states no normals. Faces are smooth with those of their own smoothing group,
/// whatever their materials, and have a hard edge with any other.
class GroupNormals {
public:
    GroupNormals(const Object& object, const Vertices& vertices) : vertices_(vertices) {
        for (const auto& [shading, faces] : object.faces) {
            if (!shading.smooth) continue;
            for_each_triangle(faces, vertices,
                              [&](const std::array<Corner, 3>& corners, std::uint32_t group) {
                                  const auto at = [&](std::size_t i) {
                                      return vertices.positions[corners[i].position].as<double>();
                                  };
                                  const Vec3d normal = area_normal(Triangled{at(0), at(1), at(2)});
                                  for (const Corner& corner : corners)
                                      sums_[key_of(corner.position, group)] += normal;
                              });
        }
    }

    [[nodiscard]] Vec3 at(std::uint32_t position, std::uint32_t group) const {
        return normalized(sums_.at(key_of(position, group))).as<float>();
    }

private:
    using Key = std::tuple<float, float, float, std::uint32_t>;

    [[nodiscard]] Key key_of(std::uint32_t position, std::uint32_t group) const {
        const auto [x, y, z] = vertices_.positions[position];
        return {x, y, z, group};
    }

    const Vertices& vertices_;
    std::map<Key, Vec3d> sums_;
};

bool states_normals(const Faces& faces, const Vertices& vertices) {
    const auto has_normal = [](const Corner& corner) { return corner.normal != kNoIndex; };
    return !vertices.normals.empty() && std::ranges::any_of(faces.corners, has_normal);
}

/// With one smoothing group of one material, the bake makes up the same normals.
bool needs_group_normals(const Object& object, const Vertices& vertices) {
    std::size_t parts = 0;
    for (const auto& [shading, faces] : object.faces) {
        if (!shading.smooth || states_normals(faces, vertices)) continue;
        const auto [first, last] = std::ranges::minmax(faces.smoothing_groups);
        parts += first == last ? 1 : 2;
    }
    return parts > 1;
}

/// Each distinct corner becomes a vertex. An attribute that any corner has is given to all.
/// `made_up` may be null.
Primitive primitive_from(const Faces& faces, const Vertices& vertices,
                         const GroupNormals* made_up) {
    const auto has_uv = [](const Corner& corner) { return corner.uv != kNoIndex; };
    const bool has_uvs = !vertices.uvs.empty() && std::ranges::any_of(faces.corners, has_uv);
    const bool has_normals = states_normals(faces, vertices);
    const bool uses_groups = !has_normals && made_up != nullptr;

    // The last word of a key is a normal's index, or else a smoothing group.
    Primitive primitive;
    Welder welder(faces.corners.size());
    for_each_triangle(
        faces, vertices, [&](const std::array<Corner, 3>& corners, std::uint32_t group) {
            if (!uses_groups) group = 0;
            for (const auto [position, uv, normal] : corners)
                primitive.indices.push_back(
                    welder.add({position, has_uvs ? uv : 0, has_normals ? normal : group}));
        });

    for (const auto& [position, uv, normal] : welder.keys()) {
        primitive.positions.push_back(vertices.positions[position]);
        if (has_uvs) primitive.uv0.push_back(uv == kNoIndex ? Uv{} : vertices.uvs[uv]);
        if (has_normals)
            primitive.normals.push_back(normal == kNoIndex ? Vec3{} : vertices.normals[normal]);
        if (uses_groups) primitive.normals.push_back(made_up->at(position, normal));
        if (!vertices.colors.empty()) primitive.colors.push_back(color_of(vertices, position));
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
    MaterialLibraries materials(source);
    for (const std::string_view names : contents.libraries)
        materials.load(names);

    for (const Object& object : contents.objects) {
        if (object.name.empty() && object.faces.empty()) continue;

        std::optional<GroupNormals> made_up;
        if (needs_group_normals(object, contents.vertices))
            made_up.emplace(object, contents.vertices);

        ModelMesh mesh;
        for (const auto& [shading, faces] : object.faces) {
            const GroupNormals* normals = shading.smooth && made_up ? &*made_up : nullptr;
            Primitive primitive = primitive_from(faces, contents.vertices, normals);
            primitive.material = materials.find(shading.material);
            primitive.smooth = shading.smooth;
            mesh.primitives.push_back(std::move(primitive));
        }

        for (const auto [from, to] : object.edges)
            mesh.edges.push_back(
                {contents.vertices.positions[from], contents.vertices.positions[to]});

        ModelNode node{.name = std::string(object.name)};
        node.base = base_of(object, mesh, contents.vertices);
        node.groups.assign(object.groups.begin(), object.groups.end());
        node.is_group_list = contents.groups_are_objects;
        node.mesh = source.context.add_mesh(std::move(mesh));
        source.context.add_node(std::move(node));
    }
}

} // namespace levelcook::obj
