#pragma once

// How a depfile spells a path. Make and Ninja share no way to escape most punctuation.

#include <filesystem>
#include <optional>
#include <string>

namespace levelcook {

/// Nothing when the build tool would misread it.
std::optional<std::string> word_for_target(const std::filesystem::path& path);

/// `path` is absolute. For one that cannot be spelt, this makes a link beside the depfile and names
/// that. Nothing when that fails too.
std::optional<std::string> word_for_dependency(const std::filesystem::path& path,
                                               const std::filesystem::path& depfile);

} // namespace levelcook
