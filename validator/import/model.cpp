#include "validator/import/model.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

template <class T> Vector3<T> z_up(Vector3<T> v) { return {v.x, 0 - v.z, v.y}; }
Matrix z_up(const Matrix& m) { return {z_up(m.x), Vec3d{} - z_up(m.z), z_up(m.y), z_up(m.origin)}; }

} // namespace

std::uint64_t ModelMesh::triangle_count() const {
    std::uint64_t count = 0;
    for (const Primitive& primitive : primitives)
        count += primitive.indices.size() / 3;
    return count;
}

Bounds ModelMesh::bounds() const {
    Bounds box;
    for (const Primitive& primitive : primitives)
        for (const std::uint32_t index : primitive.indices)
            box.add(primitive.positions[index]);
    return box;
}

Color to_color(float red, float green, float blue, float alpha) {
    const auto channel = [](float value) {
        return static_cast<std::uint16_t>(value > 0 ? std::lround(std::min(value, 1.0F) * 65535)
                                                    : 0);
    };
    return {channel(red), channel(green), channel(blue), channel(alpha)};
}

void turn_z_up(Model& model) {
    for (ModelNode& node : model.nodes) {
        node.world = z_up(node.world);
        for (Matrix& copy : node.copies)
            copy = z_up(copy);
        if (node.base) node.base = z_up(*node.base);
    }
    for (ModelMesh& mesh : model.meshes) {
        for (Primitive& primitive : mesh.primitives) {
            for (Vec3& position : primitive.positions)
                position = z_up(position);
            for (Vec3& normal : primitive.normals)
                normal = z_up(normal);
        }
    }
}

} // namespace levelcook
