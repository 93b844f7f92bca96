#include "cooker/bake/mesh_bake.hpp"

#include "cooker/hash/digest.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/base/weld.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>
#include <levelpack/render.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

/// A normal whose length is this close to 1 is kept as authored: dividing would only add rounding.
constexpr double kUnitLengthTolerance = 1e-6;
/// As a share of the mesh's size. It sets no limit, so the count of triangles alone decides.
constexpr float kAnySimplifierError = 1;
/// This 16-bit index restarts a strip on a GPU, so no vertex may have it.
constexpr std::size_t kRestartIndex = 0xFFFF;

/// Turns -0 into 0, so that equal points have equal bytes.
Vec3 without_negative_zero(Vec3 v) { return v + Vec3{}; }

/// Without normals a mesh is shaded flat, as glTF asks. Each corner then needs a vertex of its own.
bool is_flat(const Primitive& mesh) { return mesh.normals.empty() && !mesh.smooth; }

Vec3d face_normal(const Primitive& mesh, std::size_t corner) {
    const std::size_t first = corner / 3 * 3;
    const auto at = [&](std::size_t i) {
        return mesh.positions[mesh.indices[first + i]].as<double>();
    };
    return area_normal(Triangled{at(0), at(1), at(2)});
}

/// Nothing for a normal that cannot be made of unit length.
std::optional<Vec3> unit(Vec3d normal) {
    const double size = length(normal);
    if (!(size > 0) || !std::isfinite(size)) return std::nullopt;
    if (std::abs(size - 1) >= kUnitLengthTolerance) normal = normal / size;
    return without_negative_zero(normal.as<float>());
}

/// For each vertex, the sum over all the faces that meet at its position, weighted by area.
std::vector<Vec3d> smooth_normals(const Primitive& mesh) {
    Welder welder(mesh.positions.size());
    std::vector<std::uint32_t> point_of_vertex;
    point_of_vertex.reserve(mesh.positions.size());
    for (const Vec3 position : mesh.positions)
        point_of_vertex.push_back(
            welder.add(std::bit_cast<Welder::Key>(without_negative_zero(position))));

    std::vector<Vec3d> sums(welder.keys().size());
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner)
        sums[point_of_vertex[mesh.indices[corner]]] += face_normal(mesh, corner);

    std::vector<Vec3d> normals;
    normals.reserve(point_of_vertex.size());
    for (const std::uint32_t point : point_of_vertex)
        normals.push_back(sums[point]);
    return normals;
}

/// An exporter writes zeros where the UVs have no area. Any direction along the face does there.
Tangent usable(const Tangent& tangent, Vec3 normal) {
    std::optional<Vec3> direction = unit(tangent.direction.as<double>());
    if (!direction) {
        const Vec3 other = std::abs(normal.x) < std::abs(normal.y) ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
        direction = without_negative_zero(normalized(cross(other, normal)));
    }
    return {*direction, tangent.side < 0 ? -1.0F : 1.0F};
}

void lay_out(const Primitive& mesh, BakedMesh& baked) {
    format::LayoutRecord& layout = baked.layout;
    const auto append = [&](std::int32_t size) {
        const std::int32_t offset = layout.stride;
        layout.stride += size;
        return offset;
    };
    layout.position = append(sizeof(Vec3));
    layout.normal = append(sizeof(Vec3));
    if (!mesh.uv0.empty()) layout.uv0 = append(sizeof(Uv));
    if (!mesh.uv1.empty()) layout.uv1 = append(sizeof(Uv));
    if (!mesh.colors.empty()) layout.color = append(sizeof(Color));
    if (!mesh.tangents.empty()) baked.tangent_offset = append(sizeof(Tangent));
}

/// A vertex for each of the mesh's own or, when it is flat, for each corner.
std::string interleave(const Primitive& mesh, const BakedMesh& baked) {
    const format::LayoutRecord& layout = baked.layout;
    const bool flat = is_flat(mesh);
    const std::size_t count = flat ? mesh.indices.size() : mesh.positions.size();
    const auto stride = static_cast<std::size_t>(layout.stride);
    std::string bytes(count * stride, '\0');
    std::vector<Vec3d> made_up_normals; // worked out when the first is needed

    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t vertex = flat ? mesh.indices[i] : i;
        std::optional<Vec3> normal;
        if (flat) {
            normal = unit(face_normal(mesh, i));
        } else if (!mesh.normals.empty()) {
            normal = unit(mesh.normals[vertex].as<double>());
        }
        if (!normal) {
            if (made_up_normals.empty()) made_up_normals = smooth_normals(mesh);
            normal = unit(made_up_normals[vertex]);
        }

        const auto put = [&](std::int32_t offset, const auto& value) {
            std::memcpy(&bytes[i * stride + static_cast<std::size_t>(offset)], &value,
                        sizeof value);
        };
        put(layout.position, without_negative_zero(mesh.positions[vertex]));
        if (!normal) normal = Vec3{0, 0, 1};
        put(layout.normal, *normal);
        if (layout.uv0 >= 0) put(layout.uv0, mesh.uv0[vertex]);
        if (layout.uv1 >= 0) put(layout.uv1, mesh.uv1[vertex]);
        if (layout.color >= 0) put(layout.color, mesh.colors[vertex]);
        if (baked.tangent_offset >= 0)
            put(baked.tangent_offset, usable(mesh.tangents[vertex], *normal));
    }
    return bytes;
}

/// Orders triangles for a GPU's cache. The better way takes the square of the number of triangles
/// at a vertex, which is huge where copies lie on one another.
void order_for_cache(std::span<std::uint32_t> indices, std::size_t vertex_count) {
    constexpr std::uint64_t kMostMeanValence = 64;
    constexpr unsigned kCachedVertices = 16;

    std::vector<std::uint32_t> valences(vertex_count);
    std::uint64_t work = 0;
    for (const std::uint32_t index : indices)
        work += 2 * std::uint64_t{valences[index]++} + 1;

    if (work <= kMostMeanValence * indices.size()) {
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertex_count);
    } else {
        meshopt_optimizeVertexCacheFifo(indices.data(), indices.data(), indices.size(),
                                        vertex_count, kCachedVertices);
    }
}

/// Fills the vertices and the bounds, and gives the indices. Equal vertices become one, unused ones
/// go, and both lists are ordered for a GPU's caches.
std::vector<std::uint32_t> add_vertices(const Primitive& primitive, BakedMesh& baked) {
    const bool flat = is_flat(primitive);
    const auto stride = static_cast<std::size_t>(baked.layout.stride);
    const std::string loose = interleave(primitive, baked);
    // Null stands for 0, 1, 2...
    const std::uint32_t* loose_indices = flat ? nullptr : primitive.indices.data();

    std::vector<std::uint32_t> place_of(loose.size() / stride); // out of range for an unused vertex
    std::vector<std::uint32_t> indices(primitive.indices.size());
    const std::size_t count = meshopt_generateVertexRemap(
        place_of.data(), loose_indices, indices.size(), loose.data(), place_of.size(), stride);
    meshopt_remapIndexBuffer(indices.data(), loose_indices, indices.size(), place_of.data());
    order_for_cache(indices, count);

    // The two remaps are joined, so that the vertices are copied only once.
    std::vector<std::uint32_t> by_first_use(count);
    meshopt_optimizeVertexFetchRemap(by_first_use.data(), indices.data(), indices.size(), count);
    meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), by_first_use.data());
    for (std::size_t i = 0; i < place_of.size(); ++i) {
        if (place_of[i] >= count) continue;
        place_of[i] = by_first_use[place_of[i]];
        const std::size_t vertex = flat ? primitive.indices[i] : i;
        baked.bounds.add(without_negative_zero(primitive.positions[vertex]));
    }

    baked.vertex_count = static_cast<std::uint32_t>(count);
    baked.vertices.resize(count * stride);
    meshopt_remapVertexBuffer(baked.vertices.data(), loose.data(), place_of.size(), stride,
                              place_of.data());
    return indices;
}

/// Fills `simpler` and gives its count of indices. Vertices at one place count as one, so only the
/// mesh's true border holds the simplifier back.
std::size_t simplify_across_seams(const BakedMesh& baked, std::span<const std::uint32_t> indices,
                                  std::size_t target, std::vector<std::uint32_t>& simpler,
                                  float& relative_error) {
    Welder welder(baked.vertex_count);
    std::vector<std::uint32_t> vertex_of_place;
    std::vector<std::uint32_t> places;
    places.reserve(indices.size());
    for (const std::uint32_t vertex : indices) {
        Welder::Key position{};
        std::memcpy(&position,
                    &baked.vertices[vertex * static_cast<std::size_t>(baked.layout.stride)],
                    sizeof position);
        places.push_back(welder.add(position));
        if (places.back() == vertex_of_place.size()) vertex_of_place.push_back(vertex);
    }

    const auto* positions = reinterpret_cast<const float*>(welder.keys().data());
    const std::size_t count =
        meshopt_simplify(simpler.data(), places.data(), places.size(), positions,
                         vertex_of_place.size(), sizeof(Welder::Key), target, kAnySimplifierError,
                         meshopt_SimplifyLockBorder, &relative_error);
    meshopt_remapIndexBuffer(simpler.data(), simpler.data(), count, vertex_of_place.data());
    return count;
}

/// Appends to `indices`, which starts with the full mesh, a level with about `share` of its
/// triangles.
void add_lod(BakedMesh& baked, std::vector<std::uint32_t>& indices, float share,
             bool keeps_border) {
    assert(!baked.lods.empty() && baked.layout.position == 0);
    const std::size_t full = baked.lods[0].index_count;
    const auto stride = static_cast<std::size_t>(baked.layout.stride);
    const auto* positions = reinterpret_cast<const float*>(baked.vertices.data());
    const std::size_t triangles = static_cast<std::size_t>(static_cast<double>(full) * share) / 3;
    const std::size_t target = 3 * std::max<std::size_t>(triangles, 1);

    std::vector<std::uint32_t> simpler(full);
    float relative_error = 0;
    const unsigned options = keeps_border ? unsigned{meshopt_SimplifyLockBorder} : 0;
    std::size_t count =
        meshopt_simplify(simpler.data(), indices.data(), full, positions, baked.vertex_count,
                         stride, target, kAnySimplifierError, options, &relative_error);
    // That keeps seams, and a flat-shaded mesh is all seams. The other two ways ignore them.
    const bool fell_far_short = count > target + target / 2;
    if (fell_far_short && keeps_border) {
        count = simplify_across_seams(baked, std::span(indices).first(full), target, simpler,
                                      relative_error);
    } else if (fell_far_short) {
        count = meshopt_simplifySloppy(simpler.data(), indices.data(), full, positions,
                                       baked.vertex_count, stride, target, kAnySimplifierError,
                                       &relative_error);
    }

    const format::LodRecord last = baked.lods.back();
    if (count == 0 || count >= last.index_count) {
        // It cannot get simpler, but each mesh of an asset has each level.
        baked.lods.push_back(last);
        return;
    }
    simpler.resize(count);
    order_for_cache(simpler, baked.vertex_count);
    const float error =
        relative_error * meshopt_simplifyScale(positions, baked.vertex_count, stride);
    baked.lods.push_back({.first_index = static_cast<std::uint32_t>(indices.size()),
                          .index_count = static_cast<std::uint32_t>(count),
                          .error = std::max(last.error, error)});
    indices.insert(indices.end(), simpler.begin(), simpler.end());
}

template <class Index>
void store_indices(std::span<const std::uint32_t> indices, BakedMesh& baked) {
    baked.index_size = sizeof(Index);
    baked.indices.resize(indices.size() * sizeof(Index));
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const auto index = static_cast<Index>(indices[i]);
        std::memcpy(&baked.indices[i * sizeof index], &index, sizeof index);
    }
}

ContentId id_of(const BakedMesh& mesh) {
    Hasher hasher;
    const auto add_list = [&](std::uint64_t count, std::string_view bytes) {
        hasher.add(bytes_of_one(count));
        hasher.add(bytes);
    };
    hasher.add(bytes_of_one(mesh.layout));
    add_list(mesh.vertices.size(), mesh.vertices);
    add_list(mesh.indices.size(), mesh.indices);
    add_list(mesh.lods.size(), bytes_of(std::span(mesh.lods)));
    return hasher.digest();
}

} // namespace

BakedMesh bake_mesh(const Primitive& primitive, const LodPlan& lods) {
    assert(primitive.indices.size() % 3 == 0);
    BakedMesh baked;
    lay_out(primitive, baked);
    std::vector<std::uint32_t> indices = add_vertices(primitive, baked);

    baked.lods.push_back({.index_count = static_cast<std::uint32_t>(indices.size())});
    for (const float share : lods.shares)
        add_lod(baked, indices, share, lods.keeps_border);

    if (baked.vertex_count < kRestartIndex) {
        store_indices<std::uint16_t>(indices, baked);
    } else {
        store_indices<std::uint32_t>(indices, baked);
    }
    baked.id = id_of(baked);
    return baked;
}

} // namespace levelcook
