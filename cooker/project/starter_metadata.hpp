#pragma once

#include "cooker/job/source.hpp"
#include "validator/base/diagnostics.hpp"

#include <optional>
#include <string>
#include <vector>

namespace levelcook {

struct StarterMetadata {
    std::string json;
    std::string summary;
    std::vector<std::string> to_do; ///< What is left for the designer.
};

/// A first `level_metadata.json`, from the names in the level's model. Empty after an error.
std::optional<StarterMetadata> draft_metadata(const Source& level, Diagnostics& out);

/// For a level whose objects carry their own marks. It lists nothing that a rename could outdate.
std::string bare_metadata(const Source& level);

} // namespace levelcook
