#pragma once

// To see a prop in place, a designer makes its placeholder an instance of the prop's collection.
// The exporter then writes a copy of the prop under each placeholder.

#include "validator/level/level_assets.hpp"
#include "validator/level/level_source.hpp"

#include <string>
#include <vector>

namespace levelcook {

/// Gives those copies the role `preview`, and returns the names of the colliders among them.
std::vector<std::string> mark_previews(LevelSource& level, LevelAssets& assets);

} // namespace levelcook
