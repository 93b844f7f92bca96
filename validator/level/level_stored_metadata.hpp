#pragma once

#include "validator/base/data.hpp"
#include "validator/level/level_metadata.hpp"

namespace levelcook {

/// A level's metadata as its pack holds it. In the settings that levelcook defines, 1.0 is stored
/// as 1, since a game shifts by a mask. A reference is spelt as what it refers to. The game's own
/// keys stay as written.
Data stored_metadata(const LevelMetadata& level);

} // namespace levelcook
