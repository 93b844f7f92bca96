#pragma once

// What a pack holds for gameplay, in world space. Names and spans are valid while the pack lives.

#include <levelpack/math.hpp>
#include <levelpack/render.hpp>
#include <levelpack/value.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace levelpack {

/// A `shared` pack holds a prop or a texture for other packs, and offers nothing by itself.
enum class PackKind : std::uint8_t { level = 1, scene = 2, shared = 3 };
enum class UpAxis : std::uint8_t { y = 1, z = 2 };
enum class Handedness : std::uint8_t { right = 1, left = 2 };

/// An upright capsule, in metres.
struct PlayerBody {
    float radius = 0.4F;
    float height = 2;
    float step = 0.5F;     ///< The highest ledge that it walks up.
    float slope = 36.87F;  ///< The steepest floor, in degrees.
    float jump = 0;        ///< The height of a jump.
    float gravity = 9.81F; ///< Metres a second, each second.
    float crouch = 0;      ///< Its height when it crouches; 0 if it cannot.
    std::uint32_t mask =
        0xFFFFFFFF; ///< It is stopped by objects whose mask shares a bit with this.
};

struct Node {
    std::int32_t index = -1;
    std::string_view name;
    /// In a level: `empty`, `mesh`, `collider`, `instance`, `spawn`, `zone` or `text`. In a scene:
    /// the node's type.
    std::string_view type;
    std::int32_t parent = -1;
    Vec3 position;
    Quat rotation;
    Vec3 euler; ///< A scene's pitch, yaw and roll, or Blender's XYZ angles, in degrees.
    Vec3 scale{1, 1, 1};
    Transform transform; ///< Exact, also where a hierarchy shears.
    Value properties;    ///< An object: Blender's custom properties, or a scene node's strings.
    std::string_view model_path;
    std::string_view material_path;
};

struct Collider {
    std::string_view name;
    std::string_view surface;
    std::uint32_t mask = 0;
    std::uint32_t triangle_count = 0;
    Bounds bounds;
};

/// A prop, primitive or model, stored once.
struct Asset {
    std::string_view name;
    Table<Draw> draws;
    std::span<const Transform>
        transforms; ///< One for each drawn instance, ready for instanced drawing.
    std::uint32_t first_instance =
        0; ///< Its run of `Pack::instances()`, with the drawn ones first.
    std::uint32_t instance_count = 0;
    std::uint32_t collision_triangles = 0;
    Bounds bounds;            ///< In its own space.
    bool placeholder = false; ///< A cube standing in for a model that could not be read.
    /// From a level's metadata. `transforms` include it, and `World::spawn` applies it.
    Vec3 scale{1, 1, 1};
    /// The objects of a level's prop's own file, in its own space, each after its parent. Their
    /// `index` and `parent` are into this table.
    Table<Node> nodes{};
};

struct Instance {
    std::string_view name;
    std::string_view asset_name;
    std::string_view surface;
    std::uint32_t asset = 0;
    std::int32_t node = -1;
    std::uint32_t mask = 0;
    Vec3 position;
    Quat rotation;
    Vec3 scale{1, 1, 1};
    Transform transform;
    bool drawn = false;
    bool collides = false;
};

struct Spawn {
    std::string_view name;
    std::string_view tag;
    std::int32_t node = -1;
    std::int32_t priority = 0;
    bool enabled = true;
    Vec3 position;
    Quat rotation;
    Vec3 facing; ///< A unit vector.
    /// In a level, the player's feet. In a scene there is no offset, and this is the eye.
    Vec3 position_with_offset;
};

/// A level's `ZONE_` volume or a scene's trigger.
struct Zone {
    enum class Shape : std::uint8_t { box, sphere };

    std::string_view name;
    std::int32_t node = -1;
    Shape shape = Shape::box;
    Transform transform; ///< Places the box from -1 to 1, or the sphere of radius 1.
    Value data;          ///< `zones.<name>` of the metadata, or the trigger's properties.

    [[nodiscard]] bool contains(Vec3 point) const noexcept;
};

struct Camera {
    std::int32_t node = -1;
    float fov = 60; ///< Vertical, in degrees.
    float near_plane = 0.1F;
    float far_plane = 1000;
    bool is_main = false;
    std::string_view name{};
    std::int32_t instance = -1; ///< The prop that it is inside. `node` is then that prop's.
    Vec3 position{};
    Quat rotation{};
    Vec3 direction{}; ///< The unit vector along which it looks.
    /// Of an orthographic camera's view, in metres. It is 0 for one with perspective.
    float view_height = 0;
};

struct Light {
    enum class Kind : std::uint8_t { directional, point, spot };

    std::int32_t node = -1;
    Kind kind = Kind::point;
    Vec3 color{1, 1, 1};
    float intensity = 1;   ///< In a level, glTF's: candela, or lux for a directional light.
    float range = 10;      ///< Metres. In a level, 0 is no limit.
    float spot_angle = 45; ///< Degrees, across the whole cone.
    std::string_view name{};
    std::int32_t instance = -1; ///< The prop that it is inside. `node` is then that prop's.
    Vec3 position{};
    Quat rotation{};
    Vec3 direction{};           ///< The unit vector along which it shines.
    float inner_spot_angle = 0; ///< Degrees, across the cone in which it is at full strength.
};

} // namespace levelpack
