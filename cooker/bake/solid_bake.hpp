#pragma once

#include "cooker/bake/baker.hpp"
#include "cooker/bake/pack_draft.hpp"
#include "validator/level/assembly.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

/// What the sections that follow need of these.
struct BakedSolids {
    std::vector<BakedTree> body_trees;
    std::vector<std::uint32_t> index_of_instance; ///< In the pack, of each in the assembly.
};

/// Fills the colliders, the assets with their instances, and the collision trees of both.
/// `assets` are all of the assembly's, in the order that the pack is to have.
BakedSolids bake_solids(const Assembly& assembly, std::span<const AssembledAsset* const> assets,
                        Baker& baker, PackDraft& draft);

} // namespace levelcook
