#pragma once

#include "validator/level/assembly.hpp"
#include "validator/level/markup/markup.hpp"

#include <levelpack/math.hpp>

namespace levelcook {

/// Adds a spawn for each `lc_spawn`, lays the marks over those that are there already, and puts all
/// in selection order.
void add_marked_spawns(const Markup& markup, levelpack::Vec3 offset, Assembly& assembly);

} // namespace levelcook
