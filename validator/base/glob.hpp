#pragma once

#include <string_view>

namespace levelcook {

/// Whether the pattern matches the path, or a folder that the path lies in. `*` and `?` stay within
/// a name, and `**` crosses folders. A backslash in the pattern is a slash.
bool matches_pattern(std::string_view pattern, std::string_view path);

} // namespace levelcook
