#pragma once

#include "cooker/job/source.hpp"
#include "cooker/project/starter_metadata.hpp"
#include "validator/base/diagnostics.hpp"

#include <optional>

namespace levelcook {

/// The level's `level_metadata.json`, with an entry for each name in the model that needs one and
/// has none. Its `json` is empty when there is nothing to add. Nothing after an error.
std::optional<StarterMetadata> update_metadata(const Source& level, Diagnostics& out);

} // namespace levelcook
