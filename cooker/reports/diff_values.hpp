#pragma once

#include "cooker/reports/diff_changes.hpp"

#include <levelpack/value.hpp>

namespace levelcook::diff {

/// Compares metadata or a node's properties key by key, and names each change by its dotted path.
void compare_values(Subject owner, const levelpack::Value& before, const levelpack::Value& after,
                    Changes& changes);

} // namespace levelcook::diff
