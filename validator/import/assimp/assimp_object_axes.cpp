#include "validator/import/assimp/assimp_object_axes.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/import/model.hpp"

#include <cmath>

namespace levelcook::assimp {

using namespace levelpack;

namespace {

/// The cosine of about 8 degrees, and a share of a scale.
constexpr double kLeastUpright = 0.99;
constexpr double kUnitTolerance = 0.01;

/// The files do not say which way is up for an object, so the objects vote. Most stand upright.
bool objects_have_z_up(const Model& model) {
    int lead_of_z = 0;
    for (const ModelNode& node : model.nodes) {
        if (node.name.empty()) continue;
        if (normalized(node.world.z).y > kLeastUpright) ++lead_of_z;
        if (normalized(node.world.y).y > kLeastUpright) --lead_of_z;
    }
    return lead_of_z > 0;
}

/// Blender's objects are in metres whatever the file's unit, and Maya's are not. Most are unscaled.
bool objects_are_in_units(const Model& model, double metres_in_a_unit) {
    int lead_of_units = 0;
    for (const ModelNode& node : model.nodes) {
        if (node.name.empty()) continue;
        const double scale = length(node.world.x);
        if (std::abs(scale / metres_in_a_unit - 1) < kUnitTolerance) ++lead_of_units;
        if (std::abs(scale - 1) < kUnitTolerance) --lead_of_units;
    }
    return lead_of_units > 0;
}

} // namespace

void use_usual_object_axes(Model& model, double metres_in_a_unit) {
    constexpr Matrix kFromZUp{.y = {0, 0, -1}, .z = {0, 1, 0}};
    const bool has_other_unit =
        std::abs(metres_in_a_unit - 1) > kUnitTolerance && metres_in_a_unit > 0;
    const double scale =
        has_other_unit && objects_are_in_units(model, metres_in_a_unit) ? metres_in_a_unit : 1;
    const Matrix turn = objects_have_z_up(model) ? kFromZUp : Matrix{};
    const Matrix change = turn * scaling(splat(scale));

    for (ModelNode& node : model.nodes)
        node.world = node.world * inverse(change);
    for (ModelMesh& mesh : model.meshes) {
        for (Primitive& primitive : mesh.primitives) {
            for (Vec3& position : primitive.positions)
                position = change.point(position.as<double>()).as<float>();
            for (Vec3& normal : primitive.normals)
                normal = turn.direction(normal.as<double>()).as<float>();
            for (Tangent& tangent : primitive.tangents)
                tangent.direction = turn.direction(tangent.direction.as<double>()).as<float>();
        }
    }
}

} // namespace levelcook::assimp
