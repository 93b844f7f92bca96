// From entities, which are relative to their parents, to nodes in world space.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/transforms.hpp"
#include "validator/scene_text/components.hpp"
#include "validator/scene_text/entity.hpp"
#include "validator/scene_text/reflected.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <levelpack/scene.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

// A scene's nodes face along Z.
constexpr std::size_t kSceneForwardAxis = 2;

void make_mesh_node(const Component& mesh, SceneNode& node) {
    const std::string& path = mesh["meshPath"].text;
    const std::string_view shape = reserved_shape(path).value_or("");
    if (shape.empty()) {
        node.type = "model";
        node.modelPath = path;
        std::ranges::replace(node.modelPath, '\\', '/');
    } else {
        node.type = shape;
    }
    node.materialPath = mesh["materialPath"].text;
}

void make_camera_node(const Component& camera, SceneNode& node) {
    const bool is_main = text::parse_bool(camera["isMainCamera"].text).value_or(false);
    node.type = "Camera";
    node.properties["projection"] = "perspective";
    node.properties["isMain"] = is_main ? "true" : "false";
    for (const char* key : {"fov", "nearPlane", "farPlane"})
        node.properties[key] = fmt::format("{:.6f}", camera.number(key));
}

void make_spawn_node(const Component& spawn, SceneNode& node) {
    const int priority = text::parse_int(spawn["priority"].text).value_or(0);
    node.type = "SpawnPoint";
    node.properties["tag"] = spawn["spawnTag"].text;
    node.properties["priority"] = std::to_string(priority);
}

void take_main_component(const Entity& entity, SceneNode& node) {
    if (const Component* mesh = entity.find("MeshRenderer")) {
        make_mesh_node(*mesh, node);
    } else if (const Component* camera = entity.find("Camera")) {
        make_camera_node(*camera, node);
    } else if (const Component* spawn = entity.find("SpawnPointComponent")) {
        make_spawn_node(*spawn, node);
    } else if (entity.find("LightComponent") != nullptr) {
        node.type = "light";
    } else if (entity.find("TriggerVolumeComponent") != nullptr) {
        node.type = "trigger";
    } else {
        node.type = "empty";
    }
}

void keep_fields_as_properties(const Component& component, SceneNode& node) {
    const ComponentSpec& spec = *component.spec;
    for (std::size_t index = 0; index < spec.fields.size(); ++index) {
        std::string key(spec.name);
        key += '.';
        key += spec.fields[index].name;
        node.properties.emplace(std::move(key), component.fields[index].text);
    }
}

/// Still relative to its parent.
SceneNode node_of(const Entity& entity, Strictness mode) {
    SceneNode node{.name = entity.name, .parentIndex = entity.parent};
    if (const Component* transform = entity.find("Transform")) {
        node.position = transform->vector("position");
        node.rotation = transform->vector("rotation");
        node.scale = transform->vector("scale");
    }

    take_main_component(entity, node);
    if (mode == Strictness::permissive) {
        for (const Component& component : entity.components)
            keep_fields_as_properties(component, node);
    }
    return node;
}

/// Of the entity itself, when the field is not written.
std::size_t offset_of_mesh_field(const Entity& entity, std::string_view field) {
    const Component* mesh = entity.find("MeshRenderer");
    const Json* value = mesh != nullptr ? (*mesh)[field].source : nullptr;
    return JsonDocument::offset_of(value != nullptr ? *value : *entity.source);
}

SceneDocument::Origin origin_of(const Entity& entity) {
    return {
        .node = JsonDocument::offset_of(entity.anchor()),
        .model = offset_of_mesh_field(entity, "meshPath"),
        .material = offset_of_mesh_field(entity, "materialPath"),
    };
}

/// The node's parent must be in world space already.
void move_node_to_world(SceneDocument& document, std::size_t index) {
    SceneNode& node = document.scene.nodes[index];
    Matrix& world = document.transforms[index];
    world = scene_matrix(node.position, node.rotation, node.scale);
    if (node.parentIndex == Entity::kNoParent) return;

    const Matrix& parent = document.transforms[static_cast<std::size_t>(node.parentIndex)];
    world = parent * world;
    node.position = world.origin.as<float>();

    // Under a parent that only moves it, the node's own angles and scale still hold.
    if (parent == translation(parent.origin)) return;
    const Decomposed parts = decompose(world, kSceneForwardAxis);
    node.rotation = scene_angles(parts.rotation);
    node.scale = parts.scale.as<float>();
}

// Parents first, without recursion: a chain may be as long as the scene.
void move_nodes_to_world(SceneDocument& document) {
    const std::vector<SceneNode>& nodes = document.scene.nodes;
    document.transforms.resize(nodes.size());

    std::vector<bool> is_moved(nodes.size());
    std::vector<std::size_t> waiting; // a node, then its ancestors that are still to be moved
    for (std::size_t start = 0; start < nodes.size(); ++start) {
        std::size_t at = start;
        while (!is_moved[at]) {
            waiting.push_back(at);
            assert(waiting.size() <= nodes.size() && "the links form no cycle");
            if (nodes[at].parentIndex == Entity::kNoParent) break;
            at = static_cast<std::size_t>(nodes[at].parentIndex);
        }

        while (!waiting.empty()) {
            move_node_to_world(document, waiting.back());
            is_moved[waiting.back()] = true;
            waiting.pop_back();
        }
    }
}

std::string_view scene_name_of(const JsonDocument& json, Strictness mode) {
    if (mode == Strictness::strict) return "Reflected Startup";
    const std::string_view file_name = file_name_of(json.file().path());
    return file_name.substr(0, file_name.rfind('.'));
}

} // namespace

SceneDocument to_document(const JsonDocument& json, std::span<const Entity> entities,
                          Strictness mode) {
    SceneDocument document;
    document.scene.metadata.sceneName = scene_name_of(json, mode);
    document.scene.nodes.reserve(entities.size());
    for (const Entity& entity : entities) {
        document.scene.nodes.push_back(node_of(entity, mode));
        document.origins.push_back(origin_of(entity));
    }

    move_nodes_to_world(document);
    return document;
}

} // namespace levelcook
