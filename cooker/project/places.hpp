#pragma once

// Paths on this machine: where a project's root is, and how a path is shown to the user.

#include "cooker/job/source.hpp"
#include "validator/base/diagnostics.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace levelcook {

/// Absolute and with links resolved, whether or not it exists.
std::filesystem::path resolved(const std::filesystem::path& path);
/// `path` from `base`, or nothing when it lies outside. Both are resolved.
std::optional<std::string> relative_within(const std::filesystem::path& path,
                                           const std::filesystem::path& base);

/// From the working directory where that is shorter.
std::string shown_path(const std::filesystem::path& path);
/// What `SourceFindings::root_prefix` should be.
std::string prefix_of(const std::filesystem::path& root);

/// The nearest folder with a `levelcook.json`, from `folder` up. `folder` is absolute.
std::optional<std::filesystem::path> configured_root(const std::filesystem::path& folder);
/// The project root of a source that lies in `folder`, when none is given.
std::filesystem::path default_root(const std::filesystem::path& folder, bool is_level);
/// The same, where no folder above it has a `levelcook.json`.
std::filesystem::path root_by_layout(const std::filesystem::path& folder, bool is_level);

/// The findings with every path from the top of its Git repository, as code hosts want them.
/// Outside one, a path starts at `GITHUB_WORKSPACE` or else stays as it is.
SourceFindings from_repository(SourceFindings findings);

/// The level in `folder`. `root` may be empty, for the default. Throws `UsageError`.
Source level_in(const std::filesystem::path& folder, const std::filesystem::path& root);

} // namespace levelcook
