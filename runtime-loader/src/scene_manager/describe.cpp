// Where a node's type and properties get their meaning, for hosts and for the cooker alike.
//
// A key with a dot is a reflected scene's. There, one field that a component always has stands for
// the component, whatever the node's type.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/scene_properties.hpp"
#include "runtime-loader/format/text.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>

#include <array>
#include <cassert>
#include <optional>
#include <string_view>

namespace levelpack {
namespace {

using format::Properties;

constexpr std::array<std::string_view, 7> kPrimitiveTypes{
    "cube", "sphere", "cylinder", "plane", "pyramid", "ramp", "wall",
};

constexpr float kDefaultTriggerRadius = 0.5F; // metres; as wide as the default box

/// The first letter of the node's type may be in either case.
bool has_type(const SceneNode& node, std::string_view lower_case) {
    assert(!lower_case.empty());
    const std::string_view type = node.type;
    if (type.empty()) return false;
    return text::ascii_lower(type[0]) == lower_case[0] && type.substr(1) == lower_case.substr(1);
}

std::optional<MeshSettings> mesh_of(const SceneNode& node, const Properties& properties) {
    MeshSettings mesh;
    mesh.material_path = node.materialPath;
    mesh.visible = properties.flag({"MeshRenderer.visible", "visible"}, mesh.visible);

    if (has_type(node, "model")) {
        mesh.model_path = node.modelPath;
        return mesh;
    }
    for (const std::string_view primitive : kPrimitiveTypes) {
        if (has_type(node, primitive)) {
            mesh.primitive = primitive;
            return mesh;
        }
    }
    return std::nullopt;
}

/// A reflected scene gives the kind as a number.
Light::Kind light_kind_named(std::string_view name) {
    if (name == "directional" || name == "0") return Light::Kind::directional;
    if (name == "spot" || name == "2") return Light::Kind::spot;
    return Light::Kind::point;
}

std::optional<Light> light_of(const SceneNode& node, const Properties& properties) {
    const bool is_light = has_type(node, "light") || properties.has("LightComponent.type");
    if (!is_light) return std::nullopt;

    Light light;
    light.kind = light_kind_named(properties.string({"lightType", "LightComponent.type"}));
    light.color = properties.vector({"color", "LightComponent.color"}, light.color);
    light.intensity = properties.number({"intensity", "LightComponent.intensity"}, light.intensity);
    light.range = properties.number({"range", "LightComponent.range"}, light.range);
    light.spot_angle =
        properties.number({"spotAngle", "LightComponent.spotAngle"}, light.spot_angle);
    return light;
}

std::optional<Camera> camera_of(const SceneNode& node, const Properties& properties) {
    const bool is_camera = node.type == "Camera" || properties.has("Camera.fov");
    if (!is_camera) return std::nullopt;

    Camera camera;
    camera.fov = properties.number({"fov", "Camera.fov"}, camera.fov);
    camera.near_plane = properties.number({"nearPlane", "Camera.nearPlane"}, camera.near_plane);
    camera.far_plane = properties.number({"farPlane", "Camera.farPlane"}, camera.far_plane);
    camera.is_main = properties.flag({"isMain", "Camera.isMainCamera"}, camera.is_main);
    return camera;
}

std::optional<TriggerSettings> trigger_of(const SceneNode& node, const Properties& properties) {
    const bool has_component = properties.has("TriggerVolumeComponent.radius");
    if (!has_component && !has_type(node, "trigger")) return std::nullopt;

    TriggerSettings trigger;
    if (has_component || properties.has("radius")) {
        const float radius =
            properties.number({"radius", "TriggerVolumeComponent.radius"}, kDefaultTriggerRadius);
        trigger.shape = Zone::Shape::sphere;
        trigger.half_extents = splat(radius);
    }
    trigger.on_enter = properties.string({"onEnter", "TriggerVolumeComponent.onEnterEvent"});
    trigger.on_exit = properties.string({"onExit", "TriggerVolumeComponent.onExitEvent"});
    trigger.enabled = properties.flag({"enabled", "TriggerVolumeComponent.enabled"}, true);
    return trigger;
}

std::optional<SpawnPointSettings> spawn_of(const SceneNode& node, const Properties& properties) {
    const bool is_spawn =
        node.type == "SpawnPoint" || properties.has("SpawnPointComponent.spawnTag");
    if (!is_spawn) return std::nullopt;

    const std::optional<int> priority =
        text::parse_int(properties.string({"priority", "SpawnPointComponent.priority"}, "0"));
    const bool enabled = properties.flag({"enabled", "SpawnPointComponent.enabled"}, true);
    return SpawnPointSettings{
        .tag = properties.string({"tag", "SpawnPointComponent.spawnTag"}),
        .priority = priority.value_or(0),
        .enabled = enabled && priority.has_value(),
    };
}

/// Empty for a node that has no rigid body.
std::optional<RigidBodySettings::Motion> body_motion_of(const Properties& properties) {
    using BodyMotion = RigidBodySettings::Motion;

    const std::string_view name = properties.string({"physics"});
    if (name == "static") return BodyMotion::fixed;
    if (name == "kinematic") return BodyMotion::kinematic;
    if (name == "dynamic") return BodyMotion::dynamic;
    if (!properties.has("RigidBodyComponent.type")) return std::nullopt;

    // The numbers that a reflected scene uses.
    constexpr int kStatic = 0;
    constexpr int kKinematic = 1;
    constexpr int kDynamic = 2;
    switch (properties.integer({"RigidBodyComponent.type"}, kDynamic)) {
    case kStatic: return BodyMotion::fixed;
    case kKinematic: return BodyMotion::kinematic;
    default: return BodyMotion::dynamic;
    }
}

std::optional<RigidBodySettings> rigid_body_of(const Properties& properties) {
    const auto motion = body_motion_of(properties);
    if (!motion) return std::nullopt;

    RigidBodySettings body;
    body.motion = *motion;
    body.mass = properties.number({"mass", "RigidBodyComponent.mass"}, body.mass);
    body.friction = properties.number({"friction", "RigidBodyComponent.friction"}, body.friction);
    body.restitution =
        properties.number({"restitution", "RigidBodyComponent.restitution"}, body.restitution);
    body.is_trigger = properties.flag({"RigidBodyComponent.isTrigger"}, body.is_trigger);
    return body;
}

} // namespace

std::optional<SceneObject> describe(const SceneNode& node) {
    const Properties properties(node);
    SceneObject object{
        .name = node.name,
        .transform = scene_matrix(node.position, node.rotation, node.scale).as<float>(),
        .mesh = mesh_of(node, properties),
        .light = light_of(node, properties),
        .camera = camera_of(node, properties),
        .trigger = trigger_of(node, properties),
        .spawn = spawn_of(node, properties),
        .rigid_body = rigid_body_of(properties),
        .node = &node,
        .active = properties.flag({"ActiveComponent.active"}, true),
    };
    if (!object.active) {
        if (object.mesh) object.mesh->visible = false;
        object.rigid_body.reset();
    }

    // A rigid body is not enough to make a type known.
    const bool has_part =
        object.mesh || object.light || object.camera || object.trigger || object.spawn;
    if (!has_part && !has_type(node, "empty")) return std::nullopt;
    return object;
}

} // namespace levelpack
