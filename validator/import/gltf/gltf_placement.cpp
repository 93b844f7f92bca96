#include "validator/import/gltf/gltf_placement.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_instancing.hpp"
#include "validator/import/gltf/gltf_meshes.hpp"
#include "validator/import/gltf/gltf_nodes.hpp"
#include "validator/import/gltf/gltf_poses.hpp"
#include "validator/import/model.hpp"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

bool has_joints(const Json& mesh) {
    return std::ranges::any_of(mesh["primitives"].items(), [](const Json& primitive) {
        return primitive["attributes"]["JOINTS_0"].is_number();
    });
}

class MeshPlacer {
public:
    MeshPlacer(const File& file, Buffers& buffers, const Hierarchy& hierarchy)
        : file_(file), buffers_(buffers), hierarchy_(hierarchy), reader_(file, buffers) {}

    void place(const Json& source, ModelNode& node) {
        const Json& mesh = file_.entry("meshes", source["mesh"]);
        const bool is_skinned = source["skin"] && has_joints(mesh);
        node.mesh = posed_mesh(source, mesh, is_skinned);

        // A skinned mesh's joints have put it in the world, and its node does not count.
        if (is_skinned)
            node.copies = {Matrix{}};
        else if (is_instanced(source))
            node.copies = read_instances(file_, buffers_, source, node.world);
    }

private:
    /// A mesh, its skin's index or -1, and its morph weights.
    using PosedMeshKey = std::tuple<const Json*, std::int64_t, std::vector<double>>;

    /// The index in the model of that mesh, in the pose that the node `source` gives it.
    int posed_mesh(const Json& source, const Json& mesh, bool is_skinned) {
        Pose pose;
        pose.morph_weights = morph_weights_of(source, mesh);
        const std::int64_t skin_index = is_skinned ? source["skin"].integer() : -1;
        const auto [entry, is_new] = meshes_.try_emplace({&mesh, skin_index, pose.morph_weights});
        if (!is_new) return entry->second;

        if (is_skinned) {
            const Json& skin = file_.entry("skins", source["skin"]);
            pose.joints = read_joints(file_, buffers_, skin, hierarchy_.worlds);
        }
        entry->second = file_.context.add_mesh(reader_.read(mesh, pose));
        return entry->second;
    }

    const File& file_;
    Buffers& buffers_;
    const Hierarchy& hierarchy_;
    MeshReader reader_;
    std::map<PosedMeshKey, int> meshes_;
};

} // namespace

void check_scene_size(const File& file, const Hierarchy& hierarchy) {
    std::map<const Json*, std::uint64_t> triangles_of_mesh;
    std::uint64_t total_triangles = 0;
    std::uint64_t total_copies = 0;
    for (const Json* source : hierarchy.sources) {
        const Json& index = (*source)["mesh"];
        if (!index) continue;

        const Json& mesh = file.entry("meshes", index);
        const auto [entry, is_new] = triangles_of_mesh.try_emplace(&mesh);
        if (is_new) entry->second = count_triangles(file, mesh);

        // Capped just past the limit, so that the product cannot overflow.
        const std::uint64_t copies = std::min(instance_count(file, *source), kMaxTriangles + 1);
        total_triangles += entry->second * copies;
        total_copies += copies;
        file.context.check_triangle_count(total_triangles);
        file.context.check_node_count(total_copies);
    }
}

void place_meshes(const File& file, Buffers& buffers, const Hierarchy& hierarchy) {
    std::vector<ModelNode>& nodes = file.context.model.nodes;
    assert(nodes.size() == hierarchy.sources.size());

    MeshPlacer placer(file, buffers, hierarchy);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Json& source = *hierarchy.sources[i];
        if (source["mesh"]) placer.place(source, nodes[i]);
    }
}

} // namespace levelcook::gltf
