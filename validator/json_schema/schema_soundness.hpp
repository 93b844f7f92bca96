#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"

namespace levelcook {

/// Reports what valijson would trip over without a word of where: a `$ref` that leads nowhere or in
/// a circle, and a pattern that is none. False after a report.
bool check_soundness(const JsonDocument& schema, Diagnostics& out);

} // namespace levelcook
