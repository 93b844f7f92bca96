#include "runtime-loader/python/binding/tangents.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace levelpack::python {
namespace {

/// How the image lies on the surface.
struct ImageAxes {
    Vec3 right;
    Vec3 up;
};

template <class T> T attribute_of(const Mesh& mesh, std::size_t vertex, std::int32_t offset) {
    const std::size_t start = vertex * static_cast<std::size_t>(mesh.layout.stride);
    T value{};
    std::memcpy(&value, &mesh.vertices[start + static_cast<std::size_t>(offset)], sizeof value);
    return value;
}

/// Never past the last vertex, even in a damaged pack.
std::uint32_t vertex_at(const Mesh& mesh, std::size_t corner) {
    std::uint32_t vertex = 0; // little-endian, so 16 bits fill its low half
    std::memcpy(&vertex, &mesh.indices[corner * mesh.index_size], mesh.index_size);
    return std::min(vertex, mesh.vertex_count - 1);
}

ImageAxes axes_on_face(const Mesh& mesh, const std::array<std::uint32_t, 3>& face,
                       std::int32_t uv_offset) {
    using Uv = std::array<float, 2>;
    const auto position = [&](std::size_t corner) {
        return attribute_of<Vec3>(mesh, face[corner], mesh.layout.position);
    };
    const auto change_of_uv = [&](std::size_t corner) {
        const auto from = attribute_of<Uv>(mesh, face[0], uv_offset);
        const auto to = attribute_of<Uv>(mesh, face[corner], uv_offset);
        return Uv{to[0] - from[0], to[1] - from[1]};
    };

    const Vec3 first = position(1) - position(0);
    const Vec3 second = position(2) - position(0);
    const auto [u1, v1] = change_of_uv(1);
    const auto [u2, v2] = change_of_uv(2);
    const float sign = u1 * v2 - u2 * v1 < 0 ? -1 : 1;
    const Vec3 down = (second * u1 - first * u2) * sign; // V runs down the image
    return {normalized((first * v2 - second * v1) * sign), -normalized(down)};
}

std::array<float, 4> tangent_from(const ImageAxes& axes, Vec3 normal) {
    Vec3 direction = normalized(axes.right - normal * dot(normal, axes.right));
    if (!(length(direction) > 0)) {
        const Vec3 other = std::abs(normal.x) < std::abs(normal.y) ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
        direction = normalized(cross(other, normal));
    }
    const float side = dot(cross(normal, direction), axes.up) < 0 ? -1 : 1;
    return {direction.x, direction.y, direction.z, side};
}

} // namespace

std::vector<std::array<float, 4>> made_up_tangents(const Mesh& mesh, int uv_set) {
    if (mesh.vertex_count == 0) return {};
    const std::int32_t uv_offset = uv_set == 1 ? mesh.layout.uv1 : mesh.layout.uv0;
    const Lod& full = mesh.lods.front();
    const std::size_t end = std::size_t{full.first_index} + full.index_count;

    std::vector<ImageAxes> sums(mesh.vertex_count);
    for (std::size_t corner = full.first_index; corner < end && uv_offset >= 0; corner += 3) {
        const std::array face{vertex_at(mesh, corner), vertex_at(mesh, corner + 1),
                              vertex_at(mesh, corner + 2)};
        const ImageAxes axes = axes_on_face(mesh, face, uv_offset);
        for (const std::uint32_t vertex : face) {
            sums[vertex].right += axes.right;
            sums[vertex].up += axes.up;
        }
    }

    std::vector<std::array<float, 4>> tangents;
    tangents.reserve(sums.size());
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        const std::int32_t offset = mesh.layout.normal;
        const Vec3 normal = offset >= 0 ? attribute_of<Vec3>(mesh, vertex, offset) : Vec3{0, 0, 1};
        tangents.push_back(tangent_from(sums[vertex], normal));
    }
    return tangents;
}

} // namespace levelpack::python
