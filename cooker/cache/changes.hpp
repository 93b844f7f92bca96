#pragma once

// Whether the disk still gives the answers that a cook recorded. Each function gives the path of
// the first that it does not, which is empty for the root.

#include "cooker/cache/known_digests.hpp"
#include "validator/base/source_files.hpp"

#include <optional>
#include <span>
#include <string>

namespace levelcook {

/// Compares the content of each file that was read, and brings its stamp up to date. Each file is
/// looked at once for `disk` and all its branches.
std::optional<std::string> first_change_of_content(const SourceFiles& disk,
                                                   std::span<Observation> record,
                                                   KnownDigests& known);

/// Reads no file: one with a new stamp counts as changed.
std::optional<std::string> first_change_of_stamp(const SourceFiles& disk,
                                                 std::span<const Observation> record);

} // namespace levelcook
