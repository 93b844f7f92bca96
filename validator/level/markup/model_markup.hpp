#pragma once

// The marks that a model's own file holds: on its objects, and on its materials.

#include "validator/base/diagnostics.hpp"
#include "validator/import/model.hpp"
#include "validator/level/markup/markup.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace levelcook {

/// Gives the node those of its custom properties.
void read_own_marks(const Model& model, std::size_t node, bool is_collider, Markup& markup,
                    Diagnostics& out);

/// Each material's `lc_surface`, or null. They live in `markup`.
std::vector<const MarkValue*> read_material_surfaces(const Model& model, Markup& markup,
                                                     Diagnostics& out);

/// That of its material, or null.
inline const MarkValue* surface_of(const Primitive& primitive,
                                   const std::vector<const MarkValue*>& material_surfaces) {
    const auto material = static_cast<std::size_t>(primitive.material);
    return material < material_surfaces.size() ? material_surfaces[material] : nullptr;
}

/// That of the node or of its nearest ancestor that has one, as far up as `last`.
const MarkValue* find_upward(const Markup& markup, const Model& model, std::size_t node,
                             MarkKey key, std::optional<std::size_t> last = std::nullopt);

/// What `lc_solid` says of a drawn mesh: its own, or that of an Empty which holds it.
std::optional<bool> marked_solidity(const Markup& markup, const Model& model, std::size_t node);

} // namespace levelcook
