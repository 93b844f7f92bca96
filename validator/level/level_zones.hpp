#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/markup/markup.hpp"

#include <vector>

namespace levelcook {

/// A box for each `ZONE_` object, around the meshes on and under it. A flat one is left out.
std::vector<AssembledZone> assemble_zones(const LevelSource& level, const Markup& markup,
                                          Diagnostics& out);

} // namespace levelcook
