#pragma once

#include "runtime-loader/format/axes.hpp"
#include "validator/level/assembly.hpp"

namespace levelcook {

/// Converts all that is baked, in the world and in each asset's and mesh's own space. Metadata,
/// custom properties and the settings of play stay as they were typed.
void change_axes(Assembly& assembly, levelpack::format::Axes to);

} // namespace levelcook
