#include "validator/level/primitives.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

constexpr int kSlices = 24, kStacks = 16; // the engine's

/// A flat, convex face. It is wound to face away from `inside`.
void add_face(Primitive& mesh, std::vector<Vec3> corners, Vec3 inside) {
    Vec3 normal = normalized(area_normal(Triangle{corners[0], corners[1], corners[2]}));
    if (dot(normal, corners[0] - inside) < 0) {
        std::ranges::reverse(corners);
        normal = Vec3{} - normal;
    }
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const bool lies_flat = std::abs(normal.y) > 0.6F, faces_x = std::abs(normal.x) > 0.6F;
    for (const Vec3 corner : corners) {
        mesh.positions.push_back(corner);
        mesh.normals.push_back(normal);
        mesh.uv0.push_back(
            {0.5F + (faces_x ? corner.z : corner.x), 0.5F - (lies_flat ? corner.z : corner.y)});
    }
    for (std::uint32_t i = 1; i + 1 < corners.size(); ++i)
        mesh.indices.insert(mesh.indices.end(), {first, first + i, first + i + 1});
}

std::vector<Vec3> square(float y, float depth) {
    return {{-0.5F, y, -depth}, {0.5F, y, -depth}, {0.5F, y, depth}, {-0.5F, y, depth}};
}

/// The solid between a base and a top, whose corners may coincide.
Primitive loft(const std::vector<Vec3>& base, const std::vector<Vec3>& top) {
    Vec3 inside;
    for (std::size_t i = 0; i < 4; ++i)
        inside += (base[i] + top[i]) / 8;
    std::vector<std::vector<Vec3>> faces{base, top};
    for (std::size_t i = 0; i < 4; ++i)
        faces.push_back({base[i], base[(i + 1) % 4], top[(i + 1) % 4], top[i]});
    Primitive mesh;
    for (std::vector<Vec3>& face : faces) {
        face.erase(std::unique(face.begin(), face.end()), face.end());
        if (face.size() > 1 && face.front() == face.back()) face.pop_back();
        if (face.size() >= 3) add_face(mesh, face, inside);
    }
    return mesh;
}

struct Ring {
    double radius, y;
    double normal_out, normal_up;
};

/// Turns a profile, from the top down, about Y.
Primitive lathe(const std::vector<Ring>& rings) {
    Primitive mesh;
    for (std::size_t row = 0; row < rings.size(); ++row) {
        const Ring& ring = rings[row];
        for (int slice = 0; slice <= kSlices; ++slice) {
            const Matrix turn = turning(1, 360.0 * (slice % kSlices) / kSlices);
            mesh.positions.push_back(turn.direction({0, ring.y, ring.radius}).as<float>());
            mesh.normals.push_back(
                turn.direction({0, ring.normal_up, ring.normal_out}).as<float>());
            mesh.uv0.push_back({static_cast<float>(slice) / kSlices,
                                static_cast<float>(row) / static_cast<float>(rings.size() - 1)});
            if (row == 0 || slice == 0) continue;
            const Ring& above = rings[row - 1];
            if (above.radius == ring.radius && above.y == ring.y) continue; // a crease
            const auto here = static_cast<std::uint32_t>(mesh.positions.size() - 1),
                       up = here - kSlices - 1;
            if (ring.radius > 0) mesh.indices.insert(mesh.indices.end(), {up - 1, here - 1, here});
            if (above.radius > 0) mesh.indices.insert(mesh.indices.end(), {up - 1, here, up});
        }
    }
    return mesh;
}

} // namespace

ModelMesh make_capsule(float radius, float length) {
    std::vector<Ring> rings;
    for (int stack = 0; stack <= kStacks; ++stack) {
        const Vec3d normal = turning(0, 180.0 * stack / kStacks).y;
        if (stack <= kStacks / 2)
            rings.push_back(
                {radius * normal.z, radius * normal.y + length / 2, normal.z, normal.y});
        if (stack >= kStacks / 2)
            rings.push_back(
                {radius * normal.z, radius * normal.y - length / 2, normal.z, normal.y});
    }
    return {{lathe(rings)}};
}

ModelMesh make_primitive(std::string_view shape) {
    if (shape == "sphere") return make_capsule(0.5F, 0);
    if (shape == "cylinder")
        return {{lathe({{0, 0.5, 0, 1},
                        {0.5, 0.5, 0, 1},
                        {0.5, 0.5, 1, 0},
                        {0.5, -0.5, 1, 0},
                        {0.5, -0.5, 0, -1},
                        {0, -0.5, 0, -1}})}};
    if (shape == "plane") {
        Primitive plane;
        add_face(plane, square(0, 0.5F), {0, -1, 0});
        return {{plane}};
    }
    const float depth = shape == "wall" ? 0.05F : 0.5F;
    std::vector<Vec3> top = square(0.5F, depth);
    if (shape == "pyramid") top.assign(4, {0, 0.5F, 0});
    if (shape == "ramp") top[0].y = top[1].y = -0.5F;
    return {{loft(square(-0.5F, depth), top)}};
}

} // namespace levelcook
