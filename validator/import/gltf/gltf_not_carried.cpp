#include "validator/import/gltf/gltf_not_carried.hpp"

#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/gltf/gltf_codes.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_nodes.hpp"

#include <cstddef>
#include <cstdint>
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

    mention(root["animations"].items().size(), "animation");
    mention(root["skins"].items().size(), "skin (skeleton)", "skins (skeletons)");
    mention(root["cameras"].items().size(), "camera");
    mention(root["extensions"]["KHR_lights_punctual"]["lights"].items().size(), "light");

    const std::size_t scenes = root["scenes"].items().size();
    if (scenes > 1) mention(scenes - 1, "other scene");

    const std::size_t unused_nodes = root["nodes"].items().size() - hierarchy.sources.size();
    mention(unused_nodes, "object outside the scene", "objects outside the scene");
    return things;
}

void add_primitive_features(const Json& primitive, std::set<std::string>& features) {
    constexpr auto kTrianglesMode = static_cast<std::int64_t>(DrawMode::triangles);
    const bool has_surface = primitive["mode"].integer(kTrianglesMode) >= kTrianglesMode;
    const Json& attributes = primitive["attributes"];

    if (!has_surface) features.insert("points or lines");
    if (primitive["targets"]) features.insert("shape keys (morph targets)");
    if (attributes["TEXCOORD_2"]) features.insert("a third UV map");
    if (attributes["COLOR_1"]) features.insert("a second set of vertex colours");
}

bool is_lost_material_extension(std::string_view name) {
    const bool is_carried = name.ends_with("_unlit") || name.ends_with("_emissive_strength");
    return name.starts_with("KHR_materials_") && !is_carried;
}

std::set<std::string> uncounted_features(const Json& root) {
    std::set<std::string> features;
    for (const Json& mesh : root["meshes"].items()) {
        for (const Json& primitive : mesh["primitives"].items())
            add_primitive_features(primitive, features);
    }

    for (const Json& extension : root["extensionsUsed"].items()) {
        if (is_lost_material_extension(extension.string())) features.emplace(extension.string());
    }

    // What bam_to_glb.py left behind, when it wrote this file.
    for (const Json& thing : root["extras"]["levelcook_not_carried"].items())
        features.emplace(thing.string());
    return features;
}

} // namespace

std::vector<std::string> things_not_carried(const File& file, const Hierarchy& hierarchy) {
    std::vector<std::string> things = counted_things(file.root(), hierarchy);
    const std::set<std::string> features = uncounted_features(file.root());
    things.insert(things.end(), features.begin(), features.end());
    return things;
}

} // namespace levelcook::gltf
