#include "validator/level/level_nodes.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/data.hpp"
#include "validator/base/transforms.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/roles.hpp"

#include <cassert>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

const char* node_type(const LevelSource& level, std::size_t index) {
    if (level.owns(index, Role::collider)) return "collider";
    if (level.owns(index, Role::instance)) return "instance";
    if (level.owns(index, Role::zone)) return "zone";
    if (level.owns(index, Role::spawn)) return "spawn";
    return level.model->nodes[index].mesh >= 0 ? "mesh" : "empty";
}

/// What the game shows when a level has no model.
AssembledNode placeholder_sign() {
    constexpr Vec3d kPosition{0, 20, 5}; // metres: ahead of the origin, and above it
    constexpr Vec3d kScale{2, 2, 2};

    AssembledNode sign{.name = "MissingLevel",
                       .type = "text",
                       .transform = translation(kPosition) * scaling(kScale),
                       .scale = kScale.as<float>()};
    sign.properties.add("text", Data::from(std::string_view("Missing level model")));
    return sign;
}

} // namespace

AssembledNode assemble_node(const ModelNode& node, std::string type) {
    Matrix transform = node.world;
    if (node.base) transform.origin = node.base->as<double>();
    const Decomposed parts = decompose_in_level(transform);

    return {.name = node.name,
            .type = std::move(type),
            .parent = node.parent,
            .transform = transform,
            .rotation = quaternion_of(parts.rotation),
            .euler = blender_angles(parts.rotation),
            .scale = parts.scale.as<float>(),
            .properties = node.properties};
}

AssembledNode assemble_node(const LevelSource& level, std::size_t index) {
    assert(index < level.model->nodes.size());
    AssembledNode node = assemble_node(level.model->nodes[index], node_type(level, index));
    const Role role = level.roles[index].role;
    node.is_left_out = role == Role::preview || role == Role::overlay;
    return node;
}

std::vector<AssembledNode> assemble_nodes(const LevelSource& level) {
    if (level.model_state == ModelState::absent) return {placeholder_sign()};

    std::vector<AssembledNode> nodes;
    nodes.reserve(level.model->nodes.size());
    for (std::size_t index = 0; index < level.model->nodes.size(); ++index)
        nodes.push_back(assemble_node(level, index));
    return nodes;
}

Decomposed decompose_in_level(const Matrix& transform) {
    constexpr std::size_t kForwardAxis = 1;
    return decompose(transform, kForwardAxis);
}

} // namespace levelcook
