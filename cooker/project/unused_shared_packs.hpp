#pragma once

#include "cooker/project/manifest.hpp"

#include <filesystem>
#include <set>
#include <vector>

namespace levelcook {

/// Every pack in and under an output folder, but for its shared ones.
std::set<std::filesystem::path> packs_under(const std::filesystem::path& folder);

/// Those that no pack under the folder needs, listed in the manifest or not. While a pack there
/// cannot be read, that is not known of any.
std::vector<std::filesystem::path> unused_shared_packs(const std::filesystem::path& folder,
                                                       const Manifest& manifest);

} // namespace levelcook
