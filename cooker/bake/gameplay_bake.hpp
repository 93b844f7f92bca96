#pragma once

#include "cooker/bake/pack_draft.hpp"
#include "cooker/bake/solid_bake.hpp"
#include "validator/level/assembly.hpp"

namespace levelcook {

/// Bodies, marks and paths, and the lights and cameras of models. They refer to all else, so they
/// come last.
void bake_gameplay(const Assembly& assembly, const BakedSolids& solids, PackDraft& draft);

} // namespace levelcook
