#pragma once

#include "validator/base/json.hpp"

#include <set>

namespace levelcook {

/// The steps from the root to a value: keys, and indices as digits.
using JsonPath = std::vector<std::string>;

/// The values that valijson objects to. This is the only door to valijson, whose headers are slow
/// to compile.
std::set<JsonPath> find_schema_faults(const Json& value, const Json& schema);

} // namespace levelcook
