#include "runtime-loader/c/calls.hpp"

#include <levelpack/render.hpp>

#include <algorithm>
#include <cstdint>

using namespace levelpack;
using namespace levelpack::c_api;

namespace {

lpk_draw to_draw(const Draw& draw) {
    return {.mesh = draw.mesh,
            .material = draw.material,
            .node = draw.node,
            .asset_node = draw.asset_node,
            .transform = to_c(draw.transform)};
}

lpk_lod to_lod(const Lod& lod) { return {lod.first_index, lod.index_count, lod.error}; }

lpk_vertex_layout to_layout(const VertexLayout& layout) {
    return {.stride = layout.stride,
            .position = layout.position,
            .normal = layout.normal,
            .uv0 = layout.uv0,
            .uv1 = layout.uv1,
            .color = layout.color,
            .tangent = layout.tangent};
}

lpk_mesh to_mesh(const Mesh& mesh) {
    lpk_mesh copy{.vertices = mesh.vertices.data(),
                  .vertex_bytes = mesh.vertices.size(),
                  .indices = mesh.indices.data(),
                  .index_bytes = mesh.indices.size(),
                  .lod_count = mesh.lods.size(),
                  .full = to_lod(mesh.lods.empty() ? Lod() : mesh.lods.front()),
                  .layout = to_layout(mesh.layout),
                  .vertex_count = mesh.vertex_count,
                  .index_size = mesh.index_size,
                  .bounds = to_c(mesh.bounds)};
    std::ranges::copy(mesh.id, copy.id);
    return copy;
}

lpk_texture_slot to_slot(const TextureSlot& slot) {
    lpk_texture_slot copy{.texture = slot.texture,
                          .uv_set = slot.uv_set,
                          .wrap_u = static_cast<int32_t>(slot.wrap_u),
                          .wrap_v = static_cast<int32_t>(slot.wrap_v),
                          .nearest = slot.nearest != 0};
    std::ranges::copy(slot.uv_transform, copy.uv_transform);
    return copy;
}

lpk_material to_material(const Material& material) {
    lpk_material copy{.name = to_c(material.name),
                      .emissive = to_c(material.emissive),
                      .metallic = material.metallic,
                      .roughness = material.roughness,
                      .alpha_cutoff = material.alpha_cutoff,
                      .normal_scale = material.normal_scale,
                      .occlusion_strength = material.occlusion_strength,
                      .emissive_strength = material.emissive_strength,
                      .alpha_mode = static_cast<int32_t>(material.alpha_mode),
                      .base_color_texture = to_slot(material.base_color_texture),
                      .normal_texture = to_slot(material.normal_texture),
                      .metallic_roughness_texture = to_slot(material.metallic_roughness_texture),
                      .occlusion_texture = to_slot(material.occlusion_texture),
                      .emissive_texture = to_slot(material.emissive_texture),
                      .double_sided = material.double_sided,
                      .unlit = material.unlit};
    std::ranges::copy(material.base_color, copy.base_color);
    return copy;
}

lpk_texture to_texture(const Texture& texture) {
    lpk_texture copy{.name = to_c(texture.name),
                     .media_type = to_c(texture.media_type),
                     .bytes = texture.bytes.data(),
                     .size = texture.bytes.size()};
    std::ranges::copy(texture.id, copy.id);
    return copy;
}

} // namespace

size_t lpk_pack_draw_count(const lpk_pack* pack) { return size_of(pack, &Pack::draws); }
lpk_status lpk_pack_get_draw(const lpk_pack* pack, size_t index, lpk_draw* draw) {
    return give(pack, &Pack::draws, index, draw, to_draw);
}

size_t lpk_pack_mesh_count(const lpk_pack* pack) { return size_of(pack, &Pack::meshes); }
lpk_status lpk_pack_get_mesh(const lpk_pack* pack, size_t index, lpk_mesh* mesh) {
    return give(pack, &Pack::meshes, index, mesh, to_mesh);
}

size_t lpk_pack_material_count(const lpk_pack* pack) { return size_of(pack, &Pack::materials); }
lpk_status lpk_pack_get_material(const lpk_pack* pack, size_t index, lpk_material* material) {
    return give(pack, &Pack::materials, index, material, to_material);
}

size_t lpk_pack_texture_count(const lpk_pack* pack) { return size_of(pack, &Pack::textures); }
lpk_status lpk_pack_get_texture(const lpk_pack* pack, size_t index, lpk_texture* texture) {
    return give(pack, &Pack::textures, index, texture, to_texture);
}

lpk_status lpk_pack_get_asset_draw(const lpk_pack* pack, size_t asset, size_t index,
                                   lpk_draw* draw) {
    if (pack == nullptr) return fail_on_null();
    return give(pack->pack->assets()[asset].draws, index, draw, to_draw);
}

lpk_status lpk_pack_get_lod(const lpk_pack* pack, size_t mesh, size_t index, lpk_lod* lod) {
    if (pack == nullptr) return fail_on_null();
    return give(pack->pack->meshes()[mesh].lods, index, lod, to_lod);
}
