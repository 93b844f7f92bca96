#include "validator/import/gltf/gltf_not_carried.hpp"

#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/gltf/gltf_codes.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_nodes.hpp"
#include "validator/import/model.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string_view>

namespace levelcook::gltf {
namespace {

std::vector<std::string> counted_things(const Json& root, const Hierarchy& hierarchy) {
    std::vector<std::string> things;
    const auto mention = [&](std::size_t count, std::string_view noun,
                             std::string_view plural = {}) {
        if (count > 0) things.push_back(count_of(count, noun, plural));
    };

    mention(root["skins"].items().size(), "skin (skeleton)", "skins (skeletons)");

    for (const std::string_view lighting : {"EXT_lights_image_based", "EXT_lights_ies"}) {
        if (root["extensions"][lighting]) things.emplace_back(lighting);
    }

    const std::size_t scenes = root["scenes"].items().size();
    if (scenes > 1) mention(scenes - 1, "other scene");

    const std::size_t unused_nodes = root["nodes"].items().size() - hierarchy.sources.size();
    mention(unused_nodes, "object outside the scene", "objects outside the scene");
    return things;
}

void add_primitive_features(const Json& primitive, std::set<std::string>& features) {
    const bool has_points =
        primitive["mode"].integer(-1) == static_cast<std::int64_t>(DrawMode::points);
    const Json& attributes = primitive["attributes"];

    if (has_points) features.insert("points");
    if (primitive["targets"]) features.insert("shape keys (morph targets)");
    if (attributes["TEXCOORD_2"]) features.insert("a third UV map");
    if (attributes["COLOR_1"]) features.insert("a second set of vertex colours");
    for (const Json& extension : primitive["extensions"].members()) {
        if (extension.key() != "KHR_draco_mesh_compression") features.emplace(extension.key());
    }
}

/// Each with the objects that have it.
std::vector<std::string> features_of_meshes(const File& file, const Hierarchy& hierarchy) {
    const Model& model = file.context.model;
    std::map<std::string, std::vector<std::string>> objects_with;
    for (std::size_t node = 0; node < hierarchy.sources.size(); ++node) {
        const Json& mesh = (*hierarchy.sources[node])["mesh"];
        if (!mesh) continue;

        std::set<std::string> features;
        for (const Json& primitive : file.entry("meshes", mesh)["primitives"].items())
            add_primitive_features(primitive, features);
        for (const std::string& feature : features)
            objects_with[feature].push_back(model.nodes[model.nearest_named(node)].name);
    }

    std::vector<std::string> things;
    things.reserve(objects_with.size());
    for (const auto& [feature, objects] : objects_with)
        things.push_back(feature + " in " + quote_list(objects));
    return things;
}

} // namespace

std::vector<std::string> things_not_carried(const File& file, const Hierarchy& hierarchy) {
    std::vector<std::string> things = counted_things(file.root(), hierarchy);
    for (const std::string& feature : features_of_meshes(file, hierarchy))
        things.push_back(feature);

    // What bam_to_glb.py left behind, when it wrote this file.
    for (const Json& thing : file.root()["extras"]["levelcook_not_carried"].items())
        things.emplace_back(thing.string());
    return things;
}

} // namespace levelcook::gltf
