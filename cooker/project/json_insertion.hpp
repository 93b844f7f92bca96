#pragma once

#include "validator/base/json.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// A member for a top-level section, as JSON: `"COL_Wall": {}`.
struct NewEntry {
    std::string section;
    std::string member;
};

/// The document's text with each entry at the end of its section, which is made if it is absent.
/// They follow the indentation and line endings around them, and nothing else changes.
std::string with_entries(const JsonDocument& document, const std::vector<NewEntry>& entries);

/// The document's text with one scalar replaced by `json`, or with one member's key renamed.
std::string with_value_replaced(const JsonDocument& document, const Json& scalar,
                                std::string_view json);
std::string with_key_renamed(const JsonDocument& document, const Json& member,
                             std::string_view name);

std::string json_string(std::string_view content);

} // namespace levelcook
