#pragma once

#include "cooker/bake/baker.hpp"
#include "cooker/bake/pack_draft.hpp"
#include "validator/level/assembly.hpp"

#include <span>

namespace levelcook {

/// Fills the colliders, the assets with their instances, and the collision trees of both.
/// `assets` are all of the assembly's, in the order that the pack is to have.
void bake_solids(const Assembly& assembly, std::span<const AssembledAsset* const> assets,
                 Baker& baker, PackDraft& draft);

} // namespace levelcook
