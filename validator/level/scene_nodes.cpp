#include "validator/level/scene_nodes.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/scene_metadata.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/data.hpp"
#include "validator/base/transforms.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/scene_source.hpp"

#include <levelpack/scene.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

Data data_of(const std::string& content) { return Data::from(std::string_view(content)); }

/// The double that prints as the float does, so that 0.1 stays 0.1.
Data data_of(float number) {
    const double as_printed = text::parse_double(text::shortest(number)).value_or(number);

    const bool reads_back = static_cast<float>(as_printed) == number;
    return Data::from(reads_back ? as_printed : double{number});
}

Matrix world_transform(const SceneSource& scene, std::size_t index) {
    if (scene.composes_transforms()) return scene.document.transforms[index];

    const SceneNode& node = scene.nodes()[index];
    return scene_matrix(node.position, node.rotation, node.scale);
}

AssembledNode assemble_scene_node(const SceneSource& scene, std::size_t index) {
    const SceneNode& node = scene.nodes()[index];
    const Matrix rotation = scene_matrix({}, node.rotation, {1, 1, 1});
    AssembledNode assembled{.name = node.name,
                            .type = node.type,
                            .model_path = node.modelPath,
                            .material_path = node.materialPath,
                            .parent = node.parentIndex,
                            .transform = world_transform(scene, index),
                            .rotation = quaternion_of(rotation),
                            .euler = node.rotation,
                            .scale = node.scale};

    assembled.properties.children.reserve(node.properties.size());
    for (const auto& [key, value] : node.properties)
        assembled.properties.add(key, data_of(value));
    return assembled;
}

} // namespace

std::vector<AssembledNode> assemble_nodes(const SceneSource& scene) {
    std::vector<AssembledNode> nodes;
    nodes.reserve(scene.nodes().size());
    for (std::size_t index = 0; index < scene.nodes().size(); ++index)
        nodes.push_back(assemble_scene_node(scene, index));
    return nodes;
}

Data stored_metadata(const SceneMetadata& metadata) {
    Data stored;
    format::for_each_field(metadata, [&](std::string_view key, const auto& field) {
        stored.add(key, data_of(field));
    });
    return stored;
}

} // namespace levelcook
