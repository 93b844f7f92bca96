#include "validator/import/model.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/diagnostics.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr float kFullChannel = 65535; // stands for 1 in a Color

std::uint16_t to_channel(float value) {
    const bool is_positive = value > 0; // false for NaN
    if (!is_positive) return 0;
    return static_cast<std::uint16_t>(std::lround(std::min(value, 1.0F) * kFullChannel));
}

// These subtract from zero, since negating would turn 0 into -0.
template <class T> Vector3<T> z_up(Vector3<T> vector) { return {vector.x, 0 - vector.z, vector.y}; }

Matrix z_up(const Matrix& matrix) {
    return {
        .x = z_up(matrix.x),
        .y = Vec3d{} - z_up(matrix.z),
        .z = z_up(matrix.y),
        .origin = z_up(matrix.origin),
    };
}

} // namespace

std::uint64_t ModelMesh::triangle_count() const {
    std::uint64_t count = 0;
    for (const Primitive& primitive : primitives)
        count += primitive.indices.size() / 3;
    return count;
}

Bounds ModelMesh::bounds() const {
    Bounds box;
    for (const Primitive& primitive : primitives) {
        for (const std::uint32_t index : primitive.indices) {
            assert(index < primitive.positions.size());
            box.add(primitive.positions[index]);
        }
    }
    return box;
}

Location Model::at(const ModelNode& node) const {
    const Vec3 position = node.base.value_or(node.world.origin.as<float>());
    return Location{.file = file}.about(node.name, position);
}

std::size_t Model::nearest_named(std::size_t node) const {
    while (nodes[node].name.empty() && nodes[node].parent >= 0)
        node = static_cast<std::size_t>(nodes[node].parent);
    return node;
}

Color to_color(float red, float green, float blue, float alpha) {
    return {to_channel(red), to_channel(green), to_channel(blue), to_channel(alpha)};
}

void turn_z_up(Model& model) {
    for (ModelNode& node : model.nodes) {
        node.world = z_up(node.world);
        for (Matrix& copy : node.copies)
            copy = z_up(copy);
        if (node.base) node.base = z_up(*node.base);
    }

    for (ModelNode& object : model.hidden_objects)
        object.world = z_up(object.world);

    for (ModelMotion& motion : model.motions) {
        for (ModelKey& key : motion.keys)
            key.world = z_up(key.world);
    }

    for (ModelMesh& mesh : model.meshes) {
        for (auto& [from, to] : mesh.edges) {
            from = z_up(from);
            to = z_up(to);
        }
        for (Primitive& primitive : mesh.primitives) {
            for (Vec3& position : primitive.positions)
                position = z_up(position);
            for (Vec3& normal : primitive.normals)
                normal = z_up(normal);
            for (Tangent& tangent : primitive.tangents)
                tangent.direction = z_up(tangent.direction);
        }
    }
}

} // namespace levelcook
