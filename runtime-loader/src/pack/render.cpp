// Turns a pack's rendering records into the public views.

#include "runtime-loader/src/pack/render.hpp"

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/pack.hpp>
#include <levelpack/render.hpp>
#include <levelpack/table.hpp>

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>

namespace levelpack {
namespace {

using detail::Access;
using detail::PackData;

// Bytes of each attribute in a vertex.
constexpr std::int32_t kVectorSize = 12;
constexpr std::int32_t kUvSize = 8;
constexpr std::int32_t kColorSize = 8;
constexpr std::int32_t kTangentSize = 16;
constexpr std::int32_t kAttributeAlignment = 4;

Draw read_draw(const PackData& pack, std::size_t index) {
    const format::DrawRecord& record = pack.draws[index];
    if (record.mesh >= pack.meshes.size()) pack.report_damage();
    return {.mesh = record.mesh,
            .material = pack.optional_link(record.material, pack.materials),
            .node = pack.link(record.node, pack.nodes.size()),
            .transform = record.transform,
            .asset_node =
                pack.link(pack.beside(pack.asset_draw_nodes, index, -1), pack.asset_nodes.size())};
}

VertexLayout read_layout(const format::LayoutRecord& record, std::int32_t tangent) {
    return {.stride = record.stride,
            .position = record.position,
            .normal = record.normal,
            .uv0 = record.uv0,
            .uv1 = record.uv1,
            .color = record.color,
            .tangent = tangent};
}

std::span<const Lod> all_lods(const PackData& pack) {
    std::call_once(pack.public_lods_filled, [&] {
        assert(pack.public_lods.capacity() >= pack.lods.size());
        for (const format::LodRecord& record : pack.lods)
            pack.public_lods.push_back({record.first_index, record.index_count, record.error});
    });
    return pack.public_lods;
}

bool is_sound(const VertexLayout& layout) {
    if (layout.stride <= 0 || layout.stride % kAttributeAlignment != 0) return false;
    const auto fits = [&](std::int32_t offset, std::int32_t size) {
        return offset >= 0 && offset % kAttributeAlignment == 0 && offset <= layout.stride - size;
    };
    const auto fits_if_present = [&](std::int32_t offset, std::int32_t size) {
        return offset == -1 || fits(offset, size);
    };
    return fits(layout.position, kVectorSize) && fits_if_present(layout.normal, kVectorSize) &&
           fits_if_present(layout.uv0, kUvSize) && fits_if_present(layout.uv1, kUvSize) &&
           fits_if_present(layout.color, kColorSize) &&
           fits_if_present(layout.tangent, kTangentSize);
}

// Sizes only. The values of the indices are for `verify`, since that takes a pass over the buffer.
bool is_sound(const Mesh& mesh) {
    if (!is_sound(mesh.layout)) return false;
    const auto stride = static_cast<std::uint64_t>(mesh.layout.stride);
    if (mesh.vertices.size() != mesh.vertex_count * stride) return false;
    if (mesh.index_size != sizeof(std::uint16_t) && mesh.index_size != sizeof(std::uint32_t))
        return false;
    if (mesh.indices.size() % mesh.index_size != 0) return false;

    const std::size_t index_count = mesh.indices.size() / mesh.index_size;
    const auto holds_triangles = [&](const Lod& lod) {
        const std::uint64_t end = std::uint64_t{lod.first_index} + lod.index_count;
        return lod.index_count % 3 == 0 && end <= index_count;
    };
    return !mesh.lods.empty() && std::ranges::all_of(mesh.lods, holds_triangles);
}

Mesh read_mesh(const PackData& pack, std::size_t index) {
    const format::MeshRecord& record = pack.meshes[index];
    const Mesh mesh{.id = record.id,
                    .layout =
                        read_layout(record.layout, pack.beside(pack.mesh_tangents, index, -1)),
                    .vertex_count = record.vertex_count,
                    .vertices = pack.bytes_at(record.vertices, pack.mesh_data),
                    .index_size = record.index_size,
                    .indices = pack.bytes_at(record.indices, pack.mesh_data),
                    .lods = pack.slice(all_lods(pack), record.lods.first, record.lods.count),
                    .bounds = record.bounds};
    const bool is_aligned = record.vertices.offset % format::kBufferAlignment == 0 &&
                            record.indices.offset % format::kBufferAlignment == 0;
    if (is_aligned && is_sound(mesh)) return mesh;
    pack.report_damage();
    return {};
}

TextureSlot read_slot(const PackData& pack, const format::SlotRecord& record) {
    return {.texture = pack.optional_link(record.texture, pack.textures),
            .uv_set = record.uv_set,
            .wrap_u = std::min(record.wrap_u, Wrap::mirror),
            .wrap_v = std::min(record.wrap_v, Wrap::mirror),
            .nearest = record.nearest,
            .uv_transform = record.uv_transform};
}

Material read_material(const PackData& pack, std::size_t index) {
    const format::MaterialRecord& record = pack.materials[index];
    const format::StrengthsRecord strengths = pack.beside(pack.strengths, index, {});
    return {.name = pack.text(record.name),
            .base_color = record.base_color,
            .emissive = record.emissive,
            .metallic = record.metallic,
            .roughness = record.roughness,
            .alpha_cutoff = record.alpha_cutoff,
            .alpha_mode = std::min(record.alpha_mode, AlphaMode::blend),
            .double_sided = record.double_sided != 0,
            .unlit = record.unlit != 0,
            .base_color_texture = read_slot(pack, record.base_color_texture),
            .normal_texture = read_slot(pack, record.normal_texture),
            .metallic_roughness_texture = read_slot(pack, record.metallic_roughness_texture),
            .occlusion_texture = read_slot(pack, record.occlusion_texture),
            .emissive_texture = read_slot(pack, record.emissive_texture),
            .normal_scale = strengths.normal,
            .occlusion_strength = strengths.occlusion,
            .emissive_strength = strengths.emissive};
}

Texture read_texture(const PackData& pack, std::size_t index) {
    const format::TextureRecord& record = pack.textures[index];
    return {.id = record.id,
            .name = pack.text(record.name),
            .media_type = pack.text(record.media_type),
            .bytes = pack.bytes_at(record.bytes, pack.texture_data)};
}

} // namespace

Table<Draw> detail::draws_of(const PackData& pack, format::Range range) noexcept {
    if (pack.draws.empty() || pack.meshes.empty()) return {};
    const std::size_t count = pack.slice(pack.draws, range.first, range.count).size();
    return Access::table(pack, read_draw, range.first, count);
}

Table<Draw> Pack::draws() const noexcept {
    return detail::draws_of(*data_, {0, data_->info[0].level_draws});
}

Table<Mesh> Pack::meshes() const noexcept {
    return Access::table(*data_, read_mesh, 0, data_->meshes.size());
}

Table<Material> Pack::materials() const noexcept {
    return Access::table(*data_, read_material, 0, data_->materials.size());
}

Table<Texture> Pack::textures() const noexcept {
    return Access::table(*data_, read_texture, 0, data_->textures.size());
}

} // namespace levelpack
