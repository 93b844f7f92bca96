#pragma once

// Regular expressions for the text of a component's fields, as JSON Schema takes them.

#include "validator/scene_text/field_types.hpp"

#include <string>
#include <string_view>

namespace levelcook {

/// Matches what `parses_as` takes, except that it sets no bound on a real number. Not for strings,
/// which need none.
std::string pattern_of_type(FieldType type);

/// Matches every way to write `value`, which is one of `strict_spawn_values()`.
std::string pattern_of_value(FieldType type, std::string_view value);

} // namespace levelcook
