#pragma once

#include "validator/base/json.hpp"

#include <string>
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

} // namespace levelcook
