#include "cooker/bake/mesh_bake.hpp"

#include "cooker/hash/digest.hpp"
#include "validator/base/weld.hpp"

#include <meshoptimizer.h>

#include <cstring>

namespace levelcook {

using namespace levelpack;

namespace {

Vec3d face_normal(const Primitive& mesh, std::size_t corner) {
    const auto at = [&](std::size_t i) {
        return mesh.positions[mesh.indices[corner / 3 * 3 + i]].as<double>();
    };
    return area_normal(Triangled{at(0), at(1), at(2)});
}

// Nothing for a normal that cannot be made of unit length.
std::optional<Vec3> unit(Vec3d normal) {
    const double size = length(normal);
    if (!(size > 0) || !std::isfinite(size)) return std::nullopt;
    return (std::abs(size - 1) < 1e-6 ? normal : normal / size).as<float>() + Vec3{};
}

std::vector<Vec3d> smooth_normals(const Primitive& mesh) {
    Welder welder(mesh.positions.size());
    std::vector<std::uint32_t> shared(mesh.positions.size());
    for (std::size_t v = 0; v < shared.size(); ++v)
        shared[v] = welder.add(std::bit_cast<Welder::Key>(mesh.positions[v] + Vec3{}));
    std::vector<Vec3d> sums(welder.keys().size()), normals(shared.size());
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner)
        sums[shared[mesh.indices[corner]]] += face_normal(mesh, corner);
    for (std::size_t v = 0; v < shared.size(); ++v)
        normals[v] = sums[shared[v]];
    return normals;
}

VertexLayout layout_of(const Primitive& mesh) {
    VertexLayout layout;
    const auto add = [&](bool present, std::int32_t size) {
        return present ? std::exchange(layout.stride, layout.stride + size) : -1;
    };
    layout.position = add(true, sizeof(Vec3));
    layout.normal = add(true, sizeof(Vec3));
    layout.uv0 = add(!mesh.uv0.empty(), sizeof(Uv));
    layout.uv1 = add(!mesh.uv1.empty(), sizeof(Uv));
    layout.color = add(!mesh.colors.empty(), sizeof(Color));
    return layout;
}

// Without normals a mesh is shaded flat, as glTF asks, and then each corner needs a vertex of its
// own.
std::string interleave(const Primitive& mesh, const VertexLayout& layout, bool flat) {
    const std::size_t count = flat ? mesh.indices.size() : mesh.positions.size(),
                      stride = static_cast<std::size_t>(layout.stride);
    std::string bytes(count * stride, '\0');
    std::vector<Vec3d> made_up;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t v = flat ? mesh.indices[i] : i;
        const auto put = [&](std::int32_t offset, const auto& value) {
            std::memcpy(&bytes[i * stride + static_cast<std::size_t>(offset)], &value,
                        sizeof value);
        };
        auto normal = unit(flat                   ? face_normal(mesh, i)
                           : mesh.normals.empty() ? Vec3d{}
                                                  : mesh.normals[v].as<double>());
        if (!normal && made_up.empty()) made_up = smooth_normals(mesh);
        put(layout.position, mesh.positions[v] + Vec3{});
        put(layout.normal, normal ? *normal : unit(made_up[v]).value_or(Vec3{0, 0, 1}));
        if (layout.uv0 >= 0) put(layout.uv0, mesh.uv0[v]);
        if (layout.uv1 >= 0) put(layout.uv1, mesh.uv1[v]);
        if (layout.color >= 0) put(layout.color, mesh.colors[v]);
    }
    return bytes;
}

void add_lods(BakedMesh& baked, std::vector<std::uint32_t>& indices,
              std::span<const float> shares) {
    const std::size_t full = indices.size(), stride = static_cast<std::size_t>(baked.layout.stride);
    const auto* positions = reinterpret_cast<const float*>(baked.vertices.data());
    std::vector<std::uint32_t> simpler(shares.empty() ? 0 : full);
    for (const float share : shares) {
        const std::size_t target =
            std::max<std::size_t>(static_cast<std::size_t>(static_cast<double>(full) * share) / 3,
                                  1) *
            3;
        float error = 0;
        std::size_t count = meshopt_simplify(simpler.data(), indices.data(), full, positions,
                                             baked.vertex_count, stride, target, 1, 0, &error);
        // That keeps seams, and a flat-shaded mesh is all seams. The other simplifier ignores them.
        if (count > target + target / 2)
            count = meshopt_simplifySloppy(simpler.data(), indices.data(), full, positions,
                                           baked.vertex_count, stride, target, 1, &error);
        const Lod last = baked.lods.back();
        if (count == 0 || count >= last.index_count) { // it cannot get simpler, but every mesh of
                                                       // an asset has each level
            baked.lods.push_back(last);
            continue;
        }
        meshopt_optimizeVertexCache(simpler.data(), simpler.data(), count, baked.vertex_count);
        baked.lods.push_back(
            {static_cast<std::uint32_t>(indices.size()), static_cast<std::uint32_t>(count),
             std::max(last.error,
                      error * meshopt_simplifyScale(positions, baked.vertex_count, stride))});
        indices.insert(indices.end(), simpler.begin(),
                       simpler.begin() + static_cast<std::ptrdiff_t>(count));
    }
}

template <class Index> std::string narrowed(std::span<const std::uint32_t> indices) {
    std::string bytes(indices.size() * sizeof(Index), '\0');
    for (std::size_t i = 0; i < indices.size(); ++i)
        std::memcpy(&bytes[i * sizeof(Index)], &indices[i], sizeof(Index));
    return bytes;
}

} // namespace

BakedMesh bake_mesh(const Primitive& primitive, std::span<const float> lod_shares) {
    BakedMesh baked;
    baked.layout = layout_of(primitive);
    const bool flat = primitive.normals.empty() && !primitive.smooth;
    const auto stride = static_cast<std::size_t>(baked.layout.stride);
    const std::string loose = interleave(primitive, baked.layout, flat);
    const std::uint32_t* order = flat ? nullptr : primitive.indices.data();

    std::vector<std::uint32_t> remap(loose.size() / stride), indices(primitive.indices.size());
    const std::size_t count = meshopt_generateVertexRemap(remap.data(), order, indices.size(),
                                                          loose.data(), remap.size(), stride);
    meshopt_remapIndexBuffer(indices.data(), order, indices.size(), remap.data());
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), count);

    // Both remaps at once, so that the vertices are copied only once.
    std::vector<std::uint32_t> by_first_use(count);
    meshopt_optimizeVertexFetchRemap(by_first_use.data(), indices.data(), indices.size(), count);
    meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), by_first_use.data());
    for (std::uint32_t& place : remap)
        place = place < count ? by_first_use[place] : place;
    baked.vertices.resize(count * stride);
    meshopt_remapVertexBuffer(baked.vertices.data(), loose.data(), remap.size(), stride,
                              remap.data());
    baked.vertex_count = static_cast<std::uint32_t>(count);
    for (std::size_t v = 0; v < remap.size(); ++v)
        if (remap[v] < count)
            baked.bounds.add(primitive.positions[flat ? primitive.indices[v] : v] + Vec3{});

    baked.lods.push_back({0, static_cast<std::uint32_t>(indices.size()), 0});
    add_lods(baked, indices, lod_shares);
    baked.index_size = count < 0xFFFF ? 2 : 4; // 0xFFFF itself restarts a strip on a GPU
    baked.indices =
        baked.index_size == 2 ? narrowed<std::uint16_t>(indices) : narrowed<std::uint32_t>(indices);
    baked.id = digest_of_all(baked.layout, baked.vertices, baked.indices, baked.lods);
    return baked;
}

} // namespace levelcook
