#pragma once

// Other formats have an image for each property. A pack, like glTF, has opacity in the base
// colour's alpha, and roughness and metalness in the green and blue of one image.

#include "validator/import/import_context.hpp"

#include <levelpack/render.hpp>

#include <optional>

namespace levelcook {

// A slot may be empty. Each of these adds an image to the model, and gives the slot that uses it;
// or nothing, when the images cannot be decoded or are not laid on the mesh in one way.

std::optional<levelpack::TextureSlot> with_opacity(ImportContext& context,
                                                   const levelpack::TextureSlot& color,
                                                   const levelpack::TextureSlot& opacity);
std::optional<levelpack::TextureSlot>
metallic_roughness_of(ImportContext& context, const levelpack::TextureSlot& metallic,
                      const levelpack::TextureSlot& roughness);

/// Whether the slot holds a grey image, which cannot be a normal map.
bool is_height_map(ImportContext& context, const levelpack::TextureSlot& slot);

} // namespace levelcook
