#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"

#include <optional>
#include <string>

namespace levelcook {

/// The first of `kModelNames` that the folder has, which may yet prove unreadable. Empty, after a
/// report, when it has none of them.
std::optional<Located> find_level_model(SourceFiles& files, const std::string& folder,
                                        Diagnostics& out);

} // namespace levelcook
