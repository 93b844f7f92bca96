#pragma once

#include "cooker/reports/diff_changes.hpp"

#include <levelpack/pack.hpp>

namespace levelcook::diff {

/// Compares where two levels' props stand. Blender renumbers duplicates, so props are told apart by
/// their places, and only then by name. Those that came or went are counted for each asset.
void compare_props(const levelpack::Pack& before, const levelpack::Pack& after, Changes& changes);

/// The objects of an asset's own file.
void compare_objects_inside(const levelpack::Asset& before, const levelpack::Asset& after,
                            Changes& changes);

} // namespace levelcook::diff
