#pragma once

// Paths as sources write them: text, from the project root, with forward slashes.

#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

inline constexpr std::string_view kConfigName = "levelcook.json";
inline constexpr std::string_view kMetadataName = "level_metadata.json";

std::string_view folder_of(std::string_view path);
std::string_view file_name_of(std::string_view path);
/// In lower case, with its dot.
std::string extension_of(std::string_view path);
/// `folder` may be empty, for the root.
std::string path_in(std::string_view folder, std::string_view name);

/// Whether it is a `kConfigName` or a `kMetadataName`.
inline bool is_settings_file(std::string_view path) {
    return file_name_of(path) == kConfigName || file_name_of(path) == kMetadataName;
}

/// Removes the first name from `rest`, with the slash or backslash after it, and returns it.
std::string_view take_name(std::string_view& rest, std::string_view separators);

/// Whether it has a drive, a leading slash or a URI scheme.
bool is_absolute_reference(std::string_view reference);
/// Where `reference`, which may use backslashes and `..`, leads from `folder`. Nothing when it is
/// absolute or climbs above the root.
std::optional<std::string> follow_reference(std::string_view folder, std::string_view reference);

} // namespace levelcook
