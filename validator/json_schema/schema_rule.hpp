#pragma once

// What one rule of a schema asks of a value, as far as a message needs to know. A rule is a
// subschema, such as {"type": "number", "minimum": 0}.

#include "validator/base/json.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace levelcook::schema_rule {

/// What `rule` refers to, or else `rule` itself. Absent when that is not within `schema`.
const Json& resolve(const Json& rule, const Json& schema);

bool names_type(const Json& rule, std::string_view type);
bool allows_type_of(const Json& rule, const Json& value);
/// True of anything but an array.
bool allows_length_of(const Json& rule, const Json& value);
bool requires_key(const Json& rule, std::string_view key);

/// The values of its "enum" or "const", as words.
std::vector<std::string> choices(const Json& rule);
/// Completes "it must be ...".
std::string expectation(const Json& rule);

} // namespace levelcook::schema_rule
