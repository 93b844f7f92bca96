#pragma once

#include "validator/base/data.hpp"
#include "validator/base/json.hpp"

namespace levelcook {

/// A level's metadata as its pack holds it. In the settings that levelcook defines, 1.0 is stored
/// as 1, since a game shifts by a mask. The game's own keys stay as written.
Data stored_metadata(const Json& root);

} // namespace levelcook
