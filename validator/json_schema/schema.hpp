#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/json_schema/built_in.hpp"

namespace levelcook {

/// Checks a document against a JSON Schema (draft 7). valijson is the judge; the words are ours,
/// taken from a subschema's `x-expected` where it has one. Also warns of near misses of the keys of
/// an open object. Safe to call from many threads at once.
void check_schema(const JsonDocument& document, BuiltInSchema schema, Diagnostics& out);

} // namespace levelcook
