#pragma once

#include "cooker/bake/baker.hpp"
#include "cooker/bake/pack_draft.hpp"
#include "validator/level/assembly.hpp"

#include <span>

namespace levelcook {

/// Fills the rendering sections, and each asset's range of draws. `assets` is in the draft's order.
void bake_rendering(const Assembly& assembly, std::span<const AssembledAsset* const> assets,
                    const Baker& baker, PackDraft& draft);

} // namespace levelcook
