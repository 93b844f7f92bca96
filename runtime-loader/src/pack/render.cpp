// Turns a pack's rendering records into the public views.

#include "runtime-loader/src/pack/render.hpp"

namespace levelpack {
namespace {

using detail::Access;
using detail::PackData;

Draw read_draw(const PackData& pack, std::size_t index) {
    Draw draw = pack.draws[index];
    if (draw.mesh >= pack.meshes.size()) pack.report_damage();
    draw.material = pack.link(draw.material, pack.materials.size());
    draw.node = pack.link(draw.node, pack.nodes.size());
    return draw;
}

// Sizes only. The values of the indices are for `verify`, since checking them takes a pass over the
// buffer.
bool is_sound(const Mesh& mesh) {
    const VertexLayout& layout = mesh.layout;
    const auto fits = [&](std::int32_t offset, std::int32_t size) {
        return offset == -1 || (offset >= 0 && offset % 4 == 0 && offset <= layout.stride - size);
    };
    if (layout.stride <= 0 || layout.stride % 4 != 0 || layout.position < 0 ||
        !fits(layout.position, 12) || !fits(layout.normal, 12) || !fits(layout.uv0, 8) ||
        !fits(layout.uv1, 8) || !fits(layout.color, 8))
        return false;
    if (mesh.vertices.size() !=
        std::uint64_t{mesh.vertex_count} * static_cast<std::uint64_t>(layout.stride))
        return false;
    if ((mesh.index_size != 2 && mesh.index_size != 4) ||
        mesh.indices.size() % mesh.index_size != 0)
        return false;
    return !mesh.lods.empty() && std::ranges::all_of(mesh.lods, [&](const Lod& lod) {
        return lod.index_count % 3 == 0 && std::uint64_t{lod.first_index} + lod.index_count <=
                                               mesh.indices.size() / mesh.index_size;
    });
}

Mesh read_mesh(const PackData& pack, std::size_t index) {
    const format::MeshRecord& record = pack.meshes[index];
    const Mesh mesh{
        .id = record.id,
        .layout = record.layout,
        .vertex_count = record.vertex_count,
        .vertices = pack.slice(pack.mesh_data, record.vertices.offset, record.vertices.size),
        .index_size = record.index_size,
        .indices = pack.slice(pack.mesh_data, record.indices.offset, record.indices.size),
        .lods = pack.slice(pack.lods, record.lods.first, record.lods.count),
        .bounds = record.bounds};
    if (record.vertices.offset % 16 == 0 && record.indices.offset % 16 == 0 && is_sound(mesh))
        return mesh;
    pack.report_damage();
    return {};
}

Material read_material(const PackData& pack, std::size_t index) {
    const format::MaterialRecord& record = pack.materials[index];
    const auto slot = [&](std::size_t which) {
        TextureSlot result = record.slots[which];
        result.texture = pack.link(result.texture, pack.textures.size());
        result.wrap_u = std::min(result.wrap_u, Wrap::mirror);
        result.wrap_v = std::min(result.wrap_v, Wrap::mirror);
        return result;
    };
    return {.name = pack.text(record.name),
            .base_color = record.base_color,
            .emissive = record.emissive,
            .metallic = record.metallic,
            .roughness = record.roughness,
            .alpha_cutoff = record.alpha_cutoff,
            .alpha_mode = std::min(record.alpha_mode, AlphaMode::blend),
            .double_sided = record.double_sided != 0,
            .unlit = record.unlit != 0,
            .base_color_texture = slot(0),
            .normal_texture = slot(1),
            .metallic_roughness_texture = slot(2),
            .occlusion_texture = slot(3),
            .emissive_texture = slot(4)};
}

Texture read_texture(const PackData& pack, std::size_t index) {
    const format::TextureRecord& record = pack.textures[index];
    return {record.id, pack.text(record.name), pack.text(record.media_type),
            pack.slice(pack.texture_data, record.bytes.offset, record.bytes.size)};
}

} // namespace

Table<Draw> detail::draws_of(const PackData& pack, format::Range range) noexcept {
    if (pack.draws.empty() || pack.meshes.empty()) return {};
    return Access::table(pack, read_draw, range.first,
                         pack.slice(pack.draws, range.first, range.count).size());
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
