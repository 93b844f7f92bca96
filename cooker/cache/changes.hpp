#pragma once

// Whether the disk still gives the answers that a cook recorded. Each function gives the path of
// the first that it does not, which is empty for the root.

#include "validator/base/source_files.hpp"

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace levelcook {

/// Compares the content of each file that was read, and brings its stamp up to date.
std::optional<std::string> first_change_of_content(const std::filesystem::path& root,
                                                   std::span<Observation> record);

/// Reads no file: one with a new stamp counts as changed.
std::optional<std::string> first_change_of_stamp(const std::filesystem::path& root,
                                                 std::span<const Observation> record);

} // namespace levelcook
