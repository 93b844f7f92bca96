#pragma once

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace levelcook {

/// Numbered as in a scene's file.
enum class ColliderShape : std::uint8_t {
    box = 0,
    sphere = 1,
    capsule = 2,
    cylinder = 3,
    convex_hull = 4,
    mesh = 5,
    heightfield = 6,
    unknown, ///< Any other value.
};

/// A node's `ColliderComponent`, with the engine's defaults. Lengths are in the node's own space.
struct SceneCollider {
    ColliderShape shape = ColliderShape::box;
    levelpack::Vec3 half_extents{0.5F, 0.5F, 0.5F};
    float radius = 0.5F;
    float height = 1; ///< Of a capsule, the straight part.
    levelpack::Vec3 offset{};

    /// What it is, for a message, when no built-in shape can stand for it.
    [[nodiscard]] std::optional<std::string_view> why_not_built_in() const;

    /// Takes the built-in shape, which is one unit wide, to the collider's size and place.
    [[nodiscard]] levelpack::Matrix transform() const;
};

/// Empty when the node has none.
std::optional<SceneCollider> collider_of(const levelpack::SceneNode& node);

} // namespace levelcook
