#pragma once

#include <string_view>

namespace levelcook {

/// `*` and `?` stay within a name, and `**` crosses folders.
bool matches_pattern(std::string_view pattern, std::string_view path);

} // namespace levelcook
