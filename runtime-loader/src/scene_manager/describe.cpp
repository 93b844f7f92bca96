// The one place where a node's type and properties get their meaning, for hosts and for the cooker
// alike.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/scene_properties.hpp"

#include <levelpack/scene_host.hpp>

namespace levelpack {
namespace {

using format::Properties;

// The first letter may be in either case.
bool is_type(std::string_view type, std::string_view lower) {
    return !type.empty() && (type[0] | 0x20) == lower[0] && type.substr(1) == lower.substr(1);
}

std::optional<MeshSettings> mesh_of(const SceneNode& node, const Properties& get) {
    const bool visible = get.flag({"MeshRenderer.visible", "visible"}, true);
    if (is_type(node.type, "model"))
        return MeshSettings{{}, node.modelPath, node.materialPath, visible};
    for (const std::string_view shape :
         {"cube", "sphere", "cylinder", "plane", "pyramid", "ramp", "wall"})
        if (is_type(node.type, shape)) return MeshSettings{shape, {}, node.materialPath, visible};
    return std::nullopt;
}

std::optional<Light> light_of(const SceneNode& node, const Properties& get) {
    if (!is_type(node.type, "light") && !get.find({"LightComponent.type"})) return std::nullopt;
    Light light;
    const std::string_view kind = get.string({"lightType", "LightComponent.type"});
    if (kind == "directional" || kind == "0") light.kind = Light::Kind::directional;
    if (kind == "spot" || kind == "2") light.kind = Light::Kind::spot;
    light.color = get.vector({"color", "LightComponent.color"}, light.color);
    light.intensity = get.number({"intensity", "LightComponent.intensity"}, light.intensity);
    light.range = get.number({"range", "LightComponent.range"}, light.range);
    light.spot_angle = get.number({"spotAngle", "LightComponent.spotAngle"}, light.spot_angle);
    return light;
}

std::optional<Camera> camera_of(const SceneNode& node, const Properties& get) {
    if (node.type != "Camera" && !get.find({"Camera.fov"})) return std::nullopt;
    Camera camera;
    camera.fov = get.number({"fov", "Camera.fov"}, camera.fov);
    camera.near_plane = get.number({"nearPlane", "Camera.nearPlane"}, camera.near_plane);
    camera.far_plane = get.number({"farPlane", "Camera.farPlane"}, camera.far_plane);
    camera.is_main = get.flag({"isMain", "Camera.isMainCamera"}, false);
    return camera;
}

std::optional<TriggerSettings> trigger_of(const SceneNode& node, const Properties& get) {
    const bool has_radius = get.find({"TriggerVolumeComponent.radius"}).has_value();
    if (!is_type(node.type, "trigger") && !has_radius) return std::nullopt;
    TriggerSettings trigger;
    if (has_radius || get.find({"radius"})) {
        trigger.shape = Zone::Shape::sphere;
        trigger.half_extents = splat(get.number({"radius", "TriggerVolumeComponent.radius"}, 0.5F));
    }
    trigger.on_enter = get.string({"onEnter", "TriggerVolumeComponent.onEnterEvent"});
    trigger.on_exit = get.string({"onExit", "TriggerVolumeComponent.onExitEvent"});
    trigger.enabled = get.flag({"enabled", "TriggerVolumeComponent.enabled"}, true);
    return trigger;
}

std::optional<SpawnPointSettings> spawn_of(const SceneNode& node, const Properties& get) {
    if (node.type != "SpawnPoint" && !get.find({"SpawnPointComponent.spawnTag"}))
        return std::nullopt;
    const auto priority =
        text::parse_int(get.string({"priority", "SpawnPointComponent.priority"}, "0"));
    return SpawnPointSettings{
        get.string({"tag", "SpawnPointComponent.spawnTag"}), priority.value_or(0),
        priority && get.flag({"enabled", "SpawnPointComponent.enabled"}, true)};
}

std::optional<RigidBodySettings> rigid_body_of(const Properties& get) {
    using Motion = RigidBodySettings::Motion;
    RigidBodySettings body;
    const std::string_view motion = get.string({"physics"});
    const int number = motion == "static"      ? 0
                       : motion == "kinematic" ? 1
                       : motion == "dynamic"   ? 2
                                               : -1;
    if (number < 0 && !get.find({"RigidBodyComponent.type"})) return std::nullopt;
    const int kind = number >= 0 ? number : get.integer({"RigidBodyComponent.type"}, 2);
    body.motion = kind == 0 ? Motion::fixed : kind == 1 ? Motion::kinematic : Motion::dynamic;
    body.mass = get.number({"mass", "RigidBodyComponent.mass"}, body.mass);
    body.friction = get.number({"friction", "RigidBodyComponent.friction"}, body.friction);
    body.restitution =
        get.number({"restitution", "RigidBodyComponent.restitution"}, body.restitution);
    body.is_trigger = get.flag({"RigidBodyComponent.isTrigger"}, false);
    return body;
}

} // namespace

std::optional<SceneObject> describe(const SceneNode& node) {
    const Properties get(node);
    SceneObject object{.name = node.name,
                       .transform =
                           scene_matrix(node.position, node.rotation, node.scale).as<float>(),
                       .mesh = mesh_of(node, get),
                       .light = light_of(node, get),
                       .camera = camera_of(node, get),
                       .trigger = trigger_of(node, get),
                       .spawn = spawn_of(node, get),
                       .rigid_body = rigid_body_of(get),
                       .node = &node};
    if (object.mesh || object.light || object.camera || object.trigger || object.spawn ||
        is_type(node.type, "empty"))
        return object;
    return std::nullopt;
}

} // namespace levelpack
