#pragma once

#include "cooker/reports/diff_changes.hpp"

#include <levelpack/pack.hpp>

#include <optional>
#include <span>
#include <string>

namespace levelcook::diff {

/// Names each material that changed, and each object of the level whose mesh or materials did.
void compare_looks(const levelpack::Pack& before, const levelpack::Pack& after, Changes& changes);

/// Such as "its mesh", or nothing when the two draw the same. A change within a material is left
/// to `compare_looks`.
std::optional<std::string> difference_in_draws(const levelpack::Pack& before,
                                               std::span<const levelpack::Draw> old_draws,
                                               const levelpack::Pack& after,
                                               std::span<const levelpack::Draw> new_draws);

} // namespace levelcook::diff
