#pragma once

#include "cooker/reports/diff_changes.hpp"

#include <levelpack/pack.hpp>

namespace levelcook::diff {

/// Says which agents gained or lost a navigation mesh, and whose changed.
void compare_navigation(const levelpack::Pack& before, const levelpack::Pack& after,
                        Changes& changes);

} // namespace levelcook::diff
