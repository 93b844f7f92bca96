#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/markup/markup.hpp"

#include <cstddef>
#include <set>

namespace levelcook {

/// Adds a path for each `lc_path`: its points, or the loose edges of its node in `model`. Returns
/// the nodes whose edges it used.
std::set<std::size_t> add_paths(const Markup& markup, const Model& model, Assembly& assembly,
                                Diagnostics& out);

} // namespace levelcook
