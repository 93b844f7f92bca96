#pragma once

#include "cooker/bake/pack_draft.hpp"
#include "cooker/hash/digest.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/import/model.hpp"

#include <levelpack/render.hpp>

#include <cstdint>
#include <map>

namespace levelcook {

/// Fills `materials`, `textures` and `texture_data`, with each distinct one stored once.
class MaterialBaker {
public:
    explicit MaterialBaker(PackDraft& draft) : draft_(draft) {}

    /// From an index into the model's materials to one into the pack's. -1 stays -1.
    std::int32_t add(const Model& model, int material);

private:
    levelpack::format::SlotRecord add_slot(const Model& model, const levelpack::TextureSlot& slot);
    std::int32_t add_texture(const ModelImage& image);

    PackDraft& draft_;
    std::map<const ModelMaterial*, std::int32_t> material_of_source_;
    std::map<Digest, std::int32_t> material_of_content_;
    std::map<Digest, std::int32_t> texture_of_content_;
};

} // namespace levelcook
