#pragma once

#include "validator/base/data.hpp"
#include "validator/json_schema/rule_set.hpp"

#include <string>

namespace levelcook {

/// Turns each value into the type that its rules ask for, where its source had no way to write
/// that.
void coerce(Data& data, const RuleSet& rules, bool holds_only_text);

std::string as_json(const Data& data);

} // namespace levelcook
