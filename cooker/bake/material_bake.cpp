#include "cooker/bake/material_bake.hpp"

#include "cooker/hash/digest.hpp"
#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/image_files.hpp"
#include "validator/import/model.hpp"

#include <levelpack/render.hpp>

#include <cassert>
#include <cstddef>

namespace levelcook {

using namespace levelpack;

std::int32_t MaterialBaker::add(const Model& model, int material) {
    if (material < 0) return -1;
    const ModelMaterial& source = model.materials[static_cast<std::size_t>(material)];
    if (const auto seen = material_of_source_.find(&source); seen != material_of_source_.end())
        return seen->second;

    const Material& values = source.values;
    const format::MaterialRecord record{
        .name = draft_.add_text(source.name),
        .base_color = values.base_color,
        .emissive = values.emissive,
        .metallic = values.metallic,
        .roughness = values.roughness,
        .alpha_cutoff = values.alpha_cutoff,
        .alpha_mode = values.alpha_mode,
        .double_sided = static_cast<std::uint8_t>(values.double_sided),
        .unlit = static_cast<std::uint8_t>(values.unlit),
        .base_color_texture = add_slot(model, values.base_color_texture),
        .normal_texture = add_slot(model, values.normal_texture),
        .metallic_roughness_texture = add_slot(model, values.metallic_roughness_texture),
        .occlusion_texture = add_slot(model, values.occlusion_texture),
        .emissive_texture = add_slot(model, values.emissive_texture)};

    const format::StrengthsRecord strengths{.normal = values.normal_scale,
                                            .occlusion = values.occlusion_strength,
                                            .emissive = values.emissive_strength};

    Hasher hasher;
    hasher.add(bytes_of_one(record));
    hasher.add(bytes_of_one(strengths));
    const auto [stored, is_new] =
        material_of_content_.try_emplace(hasher.digest(), draft_.materials.size());
    if (is_new) {
        draft_.materials.push_back(record);
        draft_.strengths.push_back(strengths);
    }
    material_of_source_.emplace(&source, stored->second);
    return stored->second;
}

format::SlotRecord MaterialBaker::add_slot(const Model& model, const TextureSlot& slot) {
    format::SlotRecord record{.uv_set = slot.uv_set,
                              .wrap_u = slot.wrap_u,
                              .wrap_v = slot.wrap_v,
                              .nearest = slot.nearest,
                              .uv_transform = slot.uv_transform};
    if (slot.texture >= 0)
        record.texture = add_texture(model.images[static_cast<std::size_t>(slot.texture)]);
    return record;
}

std::int32_t MaterialBaker::add_texture(const ModelImage& image) {
    const auto& [content, bytes] = image.file;
    assert(bytes && content != Digest{});
    const auto [stored, is_new] = texture_of_content_.try_emplace(content, draft_.textures.size());
    if (is_new) {
        draft_.textures.push_back(
            {.id = content,
             .name = draft_.add_text(image.name),
             .media_type = draft_.add_text(media_type_of(*bytes, image.name)),
             .bytes = format::append_bytes(draft_.texture_data, *bytes, format::kBufferAlignment)});
    }
    return stored->second;
}

} // namespace levelcook
