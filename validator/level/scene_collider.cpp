#include "validator/level/scene_collider.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/scene_properties.hpp"
#include "runtime-loader/format/text.hpp"

#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>

namespace levelcook {

using namespace levelpack;

namespace {

ColliderShape parse_collider_shape(std::string_view written) {
    constexpr int kUnknown = static_cast<int>(ColliderShape::unknown);
    const int number = text::parse_int(written).value_or(kUnknown);
    if (number < 0 || number >= kUnknown) return ColliderShape::unknown;
    return static_cast<ColliderShape>(number);
}

Vec3d scale_of_unit_shape(const SceneCollider& collider) {
    if (collider.shape == ColliderShape::box) return collider.half_extents.as<double>() * 2;

    const double width = 2.0 * collider.radius;
    if (collider.shape == ColliderShape::cylinder) return {width, collider.height, width};

    // A capsule's caps must stay round, so its mesh is made at the right length.
    return splat(width);
}

} // namespace

std::optional<std::string_view> SceneCollider::why_not_built_in() const {
    bool has_size = false;
    switch (shape) {
    case ColliderShape::box: has_size = half_extents != Vec3{}; break;
    case ColliderShape::sphere:
    case ColliderShape::capsule:
    case ColliderShape::cylinder: has_size = radius > 0 && height >= 0; break;
    case ColliderShape::convex_hull: return "a convex hull";
    case ColliderShape::mesh: return "a mesh, and there is none";
    case ColliderShape::heightfield: return "a heightfield";
    case ColliderShape::unknown: return "of an unknown shape";
    }
    if (!has_size) return "of no size";
    return std::nullopt;
}

Matrix SceneCollider::transform() const {
    return translation(offset.as<double>()) * scaling(scale_of_unit_shape(*this));
}

std::optional<SceneCollider> collider_of(const SceneNode& node) {
    const format::Properties properties(node);
    const auto shape = properties.find({"ColliderComponent.shape"});
    if (!shape) return std::nullopt;

    const SceneCollider usual;
    return SceneCollider{
        .shape = parse_collider_shape(*shape),
        .half_extents = properties.vector({"ColliderComponent.halfExtents"}, usual.half_extents),
        .radius = properties.number({"ColliderComponent.radius"}, usual.radius),
        .height = properties.number({"ColliderComponent.height"}, usual.height),
        .offset = properties.vector({"ColliderComponent.offset"}, usual.offset),
    };
}

} // namespace levelcook
