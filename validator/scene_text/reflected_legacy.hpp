#pragma once

// The older dialect of a .sparkscene, which has "sceneVersion". Its values are native JSON and not
// text, and a few of its names differ.

#include "validator/base/json.hpp"

#include <string>
#include <string_view>

namespace levelcook::legacy {

bool is_dialect_of(const Json& root);

// Each gives back what was written, unless that is an old name.
std::string_view component_name(std::string_view written);
std::string_view field_name(std::string_view component, std::string_view written);

/// The value as the engine turns it into text. Empty for an object and for null.
std::string field_text(const Json& value);

} // namespace levelcook::legacy
