#pragma once

// On a disk that ignores case, a level that is renamed only in case finds its pack still there,
// under the old spelling. A game on Linux would not find it.

#include "cooker/project/manifest.hpp"

#include <filesystem>

namespace levelcook {

/// Gives the packs of `fresh`, and their folders, the spelling that it has. Takes the old spellings
/// out of `listed`.
void respell_packs(const std::filesystem::path& folder, const Manifest& fresh, Manifest& listed);

} // namespace levelcook
