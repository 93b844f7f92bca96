#pragma once

#include "cooker/reports/diff_changes.hpp"

#include <levelpack/pack.hpp>

namespace levelcook::diff {

/// Compares the bodies, marks, paths and player of two packs; and of levels, their other spawns,
/// their lights and their cameras.
void compare_gameplay(const levelpack::Pack& before, const levelpack::Pack& after,
                      Changes& changes);

} // namespace levelcook::diff
