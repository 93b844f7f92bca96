#pragma once

#include <levelpack/contents.hpp>
#include <levelpack/scene.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace levelpack {

/// Names a node for as long as it exists, through renumbering, undo and redo. Never 0, and never
/// used twice.
using NodeId = std::uint64_t;

struct MeshSettings {
    /// `cube`, `sphere`, `cylinder`, `plane`, `pyramid`, `ramp` or `wall`; empty for a model.
    std::string_view primitive;
    std::string_view model_path;
    std::string_view material_path;
    bool visible = true;
};

struct TriggerSettings {
    Zone::Shape shape = Zone::Shape::box;
    Vec3 half_extents{0.5F, 0.5F,
                      0.5F}; ///< Before the node's scale. For a sphere, each is the radius.
    std::string_view on_enter;
    std::string_view on_exit;
    bool enabled = true;
};

struct SpawnPointSettings {
    std::string_view tag;
    std::int32_t priority = 0;
    bool enabled = true; ///< Also false when its priority is not a whole number.
};

struct RigidBodySettings {
    enum class Motion : std::uint8_t { fixed, kinematic, dynamic };

    Motion motion = Motion::fixed;
    float mass = 1;
    float friction = 0.5F;
    float restitution = 0.1F;
    bool is_trigger = false;
};

/// What a node asks the game to create, with its properties already parsed. The text points into
/// the node.
struct SceneObject {
    std::string_view name;
    Transform transform;
    std::optional<MeshSettings> mesh;
    std::optional<Light> light;
    std::optional<Camera> camera;
    std::optional<TriggerSettings> trigger;
    std::optional<SpawnPointSettings> spawn;
    std::optional<RigidBodySettings> rigid_body;
    const SceneNode* node = nullptr;
    /// False when its `ActiveComponent` is off. Its mesh is then not visible, and it has no body.
    bool active = true;
};

/// Empty for a node of an unknown type.
[[nodiscard]] std::optional<SceneObject> describe(const SceneNode& node);

/// The game's side of a `SceneManager`. Every call is on the game's thread, and must not edit or
/// load the scene. An object's text is valid during the call only.
class SceneHost {
public:
    virtual ~SceneHost() = default;
    virtual void create_object(NodeId id, const SceneObject& object) = 0;
    virtual void update_object(NodeId id, const SceneObject& object) = 0;
    virtual void destroy_object(NodeId id) = 0;
    virtual void set_environment(Vec3 gravity, Vec3 ambient_light) = 0;
};

} // namespace levelpack
