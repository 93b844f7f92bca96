#include "validator/level/primitives.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

// How finely the engine divides its round shapes.
constexpr int kSlices = 24; // round the Y axis
constexpr int kStacks = 16; // from pole to pole

constexpr float kHalf = 0.5F;               // of the unit cube's side
constexpr float kWallHalfThickness = 0.08F; // of its width

/// A face whose unit normal has more than this along an axis takes its texture from that side. It
/// is under the 0.707 of a ramp, which is so textured from above.
constexpr float kFacesAxis = 0.6F;

constexpr int kAxisX = 0;
constexpr int kAxisY = 1;

using Polygon = std::vector<Vec3>;

/// A flat, convex face. It is wound to face away from `inside`.
void add_face(Primitive& mesh, Polygon corners, Vec3 inside) {
    assert(corners.size() >= 3);
    Vec3 normal = normalized(area_normal(Triangle{corners[0], corners[1], corners[2]}));
    if (dot(normal, corners[0] - inside) < 0) {
        std::ranges::reverse(corners);
        normal = Vec3{} - normal; // unlike a negation, this makes no -0
    }

    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const bool faces_x = std::abs(normal.x) > kFacesAxis;
    const bool faces_y = std::abs(normal.y) > kFacesAxis;
    for (const Vec3 corner : corners) {
        const float rightward = faces_x ? corner.z : corner.x;
        const float upward = faces_y ? corner.z : corner.y;
        mesh.positions.push_back(corner);
        mesh.normals.push_back(normal);
        mesh.uv0.push_back({kHalf + rightward, kHalf - upward});
    }

    for (std::uint32_t corner = 1; corner + 1 < corners.size(); ++corner)
        mesh.indices.insert(mesh.indices.end(), {first, first + corner, first + corner + 1});
}

/// Level, and one unit wide in X. Its first two corners are those toward -Z.
Polygon rectangle_at(float y, float half_depth) {
    return {{-kHalf, y, -half_depth},
            {kHalf, y, -half_depth},
            {kHalf, y, half_depth},
            {-kHalf, y, half_depth}};
}

void remove_repeated_corners(Polygon& face) {
    face.erase(std::unique(face.begin(), face.end()), face.end());
    if (face.size() > 1 && face.front() == face.back()) face.pop_back();
}

/// The solid between a base and a top of four corners each, which may coincide.
Primitive loft(const Polygon& base, const Polygon& top) {
    constexpr std::size_t kCorners = 4;
    assert(base.size() == kCorners && top.size() == kCorners);

    Vec3 center;
    std::vector<Polygon> faces{base, top};
    for (std::size_t corner = 0; corner < kCorners; ++corner) {
        const std::size_t next = (corner + 1) % kCorners;
        center += (base[corner] + top[corner]) / static_cast<float>(2 * kCorners);
        faces.push_back({base[corner], base[next], top[next], top[corner]});
    }

    Primitive mesh;
    for (Polygon& face : faces) {
        remove_repeated_corners(face);
        if (face.size() >= 3) add_face(mesh, face, center);
    }
    return mesh;
}

/// A point of a profile. Two at one place, with different normals, make a crease.
struct Ring {
    double radius = 0;
    double y = 0;
    double normal_out = 0;
    double normal_up = 0;
};

/// The first vertex comes again at the end, with the other edge of the texture.
constexpr std::uint32_t kRingVertices = kSlices + 1;

void add_ring(Primitive& mesh, const Ring& ring, float texture_v) {
    for (int slice = 0; slice <= kSlices; ++slice) {
        const Matrix turn = turning(kAxisY, 360.0 * (slice % kSlices) / kSlices);
        mesh.positions.push_back(turn.direction({0, ring.y, ring.radius}).as<float>());
        mesh.normals.push_back(turn.direction({0, ring.normal_up, ring.normal_out}).as<float>());
        mesh.uv0.push_back({static_cast<float>(slice) / kSlices, texture_v});
    }
}

/// Joins the last two rings that were added. At a pole, each quad is a single triangle.
void add_band(Primitive& mesh, const Ring& upper, const Ring& lower) {
    const bool is_crease = upper.radius == lower.radius && upper.y == lower.y;
    if (is_crease) return;

    const auto lower_start = static_cast<std::uint32_t>(mesh.positions.size()) - kRingVertices;
    for (std::uint32_t slice = 1; slice < kRingVertices; ++slice) {
        const std::uint32_t low = lower_start + slice;
        const std::uint32_t high = low - kRingVertices;
        if (lower.radius > 0) mesh.indices.insert(mesh.indices.end(), {high - 1, low - 1, low});
        if (upper.radius > 0) mesh.indices.insert(mesh.indices.end(), {high - 1, low, high});
    }
}

/// Turns a profile, from the top down, about Y.
Primitive lathe(const std::vector<Ring>& rings) {
    assert(rings.size() >= 2);
    const auto last_row = static_cast<float>(rings.size() - 1);

    Primitive mesh;
    for (std::size_t row = 0; row < rings.size(); ++row) {
        add_ring(mesh, rings[row], static_cast<float>(row) / last_row);
        if (row > 0) add_band(mesh, rings[row - 1], rings[row]);
    }
    return mesh;
}

Primitive make_cylinder() {
    return lathe({
        {.radius = 0, .y = kHalf, .normal_up = 1},
        {.radius = kHalf, .y = kHalf, .normal_up = 1},
        {.radius = kHalf, .y = kHalf, .normal_out = 1},
        {.radius = kHalf, .y = -kHalf, .normal_out = 1},
        {.radius = kHalf, .y = -kHalf, .normal_up = -1},
        {.radius = 0, .y = -kHalf, .normal_up = -1},
    });
}

Primitive make_plane() {
    const Vec3 below{0, -1, 0};
    Primitive plane;
    add_face(plane, rectangle_at(0, kHalf), below);
    return plane;
}

// The pyramid, the ramp and the wall stand on y = 0, as the engine's model files do.

Primitive make_pyramid() {
    const Vec3 apex{0, 1, 0};
    return loft(rectangle_at(0, kHalf), {apex, apex, apex, apex});
}

/// It rises toward +Z.
Primitive make_ramp() {
    Polygon top = rectangle_at(1, kHalf);
    top[0].y = 0;
    top[1].y = 0;
    return loft(rectangle_at(0, kHalf), top);
}

Primitive make_wall() {
    return loft(rectangle_at(0, kWallHalfThickness), rectangle_at(1, kWallHalfThickness));
}

Primitive make_cube() { return loft(rectangle_at(-kHalf, kHalf), rectangle_at(kHalf, kHalf)); }

} // namespace

ModelMesh make_capsule(float radius, float length) {
    constexpr int kEquator = kStacks / 2;

    std::vector<Ring> rings;
    for (int stack = 0; stack <= kStacks; ++stack) {
        const Vec3d normal = turning(kAxisX, 180.0 * stack / kStacks).y;
        const auto ring_around = [&](double center_y) {
            return Ring{.radius = radius * normal.z,
                        .y = radius * normal.y + center_y,
                        .normal_out = normal.z,
                        .normal_up = normal.y};
        };
        // The equator belongs to both halves, and the straight part lies between its two rings.
        if (stack <= kEquator) rings.push_back(ring_around(length / 2));
        if (stack >= kEquator) rings.push_back(ring_around(-(length / 2)));
    }
    return {{lathe(rings)}};
}

ModelMesh make_primitive(std::string_view shape) {
    if (shape == "sphere") return make_capsule(kHalf, 0);
    if (shape == "cylinder") return {{make_cylinder()}};
    if (shape == "plane") return {{make_plane()}};
    if (shape == "pyramid") return {{make_pyramid()}};
    if (shape == "ramp") return {{make_ramp()}};
    if (shape == "wall") return {{make_wall()}};

    assert(shape == "cube");
    return {{make_cube()}};
}

} // namespace levelcook
