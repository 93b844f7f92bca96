#pragma once

#include "bake/bake.hpp"
#include "bake/pack_draft.hpp"

namespace levelcook {

/// Fills the rendering sections, and each asset's range of draws. `assets` is in the order of the draft's.
void bake_rendering(const World& world, std::span<const WorldAsset* const> assets, const BakeOptions& options,
                    PackDraft& draft);

} // namespace levelcook
