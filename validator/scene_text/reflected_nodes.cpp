// From entities, which are relative to their parents, to nodes in world space.

#include "validator/base/source_files.hpp"
#include "validator/base/transforms.hpp"
#include "validator/scene_text/reflected.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

void take_main_component(const Entity& entity, SceneNode& node) {
    if (const Component* mesh = entity.find("MeshRenderer")) {
        const std::string& path = (*mesh)["meshPath"].text;
        const std::string_view shape = reserved_shape(path).value_or("");
        node.type = shape.empty() ? "model" : shape;
        if (shape.empty()) node.modelPath = path;
        std::ranges::replace(node.modelPath, '\\', '/');
        node.materialPath = (*mesh)["materialPath"].text;
    } else if (const Component* camera = entity.find("Camera")) {
        node.type = "Camera";
        node.properties["projection"] = "perspective";
        node.properties["isMain"] =
            text::parse_bool((*camera)["isMainCamera"].text) == true ? "true" : "false";
        for (const char* key : {"fov", "nearPlane", "farPlane"})
            node.properties[key] = fmt::format("{:.6f}", camera->number(key));
    } else if (const Component* spawn = entity.find("SpawnPointComponent")) {
        node.type = "SpawnPoint";
        node.properties["tag"] = (*spawn)["spawnTag"].text;
        node.properties["priority"] =
            std::to_string(text::parse_int((*spawn)["priority"].text).value_or(0));
    } else {
        node.type = entity.find("LightComponent") != nullptr           ? "light"
                    : entity.find("TriggerVolumeComponent") != nullptr ? "trigger"
                                                                       : "empty";
    }
}

// Parents first, without recursion: a chain may be as long as the scene.
void compose(SceneDocument& document) {
    std::vector<SceneNode>& nodes = document.scene.nodes;
    std::vector<bool> done(nodes.size());
    std::vector<std::size_t> chain;
    document.transforms.resize(nodes.size());
    for (std::size_t start = 0; start < nodes.size(); ++start) {
        for (auto at = static_cast<int>(start); at >= 0 && !done[static_cast<std::size_t>(at)];
             at = nodes[chain.back()].parentIndex)
            chain.push_back(static_cast<std::size_t>(at));
        for (; !chain.empty(); chain.pop_back()) {
            SceneNode& node = nodes[chain.back()];
            Matrix& world = document.transforms[chain.back()] =
                scene_matrix(node.position, node.rotation, node.scale);
            done[chain.back()] = true;
            if (node.parentIndex < 0) continue;
            const Matrix& parent = document.transforms[static_cast<std::size_t>(node.parentIndex)];
            world = parent * world;
            node.position = world.origin.as<float>();
            if (parent == translation(parent.origin))
                continue; // its own angles and scale still hold
            const Decomposed parts = decompose(world, 2);
            node.rotation = scene_angles(parts.rotation);
            node.scale = parts.scale.as<float>();
        }
    }
}

} // namespace

SceneDocument to_document(const JsonDocument& json, std::span<const Entity> entities,
                          Strictness mode) {
    SceneDocument document;
    const std::string_view file = file_name_of(json.file().path());
    document.scene.metadata.sceneName =
        mode == Strictness::strict ? "Reflected Startup" : file.substr(0, file.rfind('.'));
    document.scene.nodes.reserve(entities.size());
    for (const Entity& entity : entities) {
        SceneNode& node = document.scene.nodes.emplace_back(
            SceneNode{.name = entity.name, .parentIndex = entity.parent});
        if (const Component* transform = entity.find("Transform")) {
            node.position = transform->vector("position");
            node.rotation = transform->vector("rotation");
            node.scale = transform->vector("scale");
        }
        take_main_component(entity, node);
        for (const Component& component : entity.components)
            for (std::size_t i = 0; i < component.fields.size() && mode == Strictness::permissive;
                 ++i)
                node.properties.emplace(std::string(component.spec->name)
                                            .append(".")
                                            .append(component.spec->fields[i].name),
                                        component.fields[i].text);

        const Component* mesh = entity.find("MeshRenderer");
        const auto offset = [&](std::string_view field) {
            const Json* value = mesh != nullptr ? (*mesh)[field].source : nullptr;
            return JsonDocument::offset_of(value != nullptr ? *value : *entity.source);
        };
        const Json& name = (*entity.source)["name"];
        document.origins.push_back({JsonDocument::offset_of(name ? name : *entity.source),
                                    offset("meshPath"), offset("materialPath")});
    }
    compose(document);
    return document;
}

} // namespace levelcook
