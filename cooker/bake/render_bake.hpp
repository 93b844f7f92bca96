#pragma once

#include "cooker/bake/bake.hpp"
#include "cooker/bake/pack_draft.hpp"

namespace levelcook {

/// Fills the rendering sections, and each asset's range of draws. `assets` is in the order of the
/// draft's.
void bake_rendering(const Assembly& assembly, std::span<const AssembledAsset* const> assets,
                    const BakeOptions& options, PackDraft& draft);

} // namespace levelcook
