#pragma once

#include "validator/level/assembly.hpp"
#include "validator/level/markup/markup.hpp"
#include "validator/level/read_context.hpp"

#include <string_view>

namespace levelcook {

/// Adds the marks that a game reads, with the objects and levels that they name, and gives the
/// bodies their bounds. All else must be there already. `source` is from the project root.
void add_marks(const ReadContext& context, std::string_view source, const Markup& markup,
               Assembly& assembly);

/// Where a finding about one of a node's marks points: at the value, and at the object.
Location place_of_mark(const Assembly& assembly, int node, const MarkValue& value);

} // namespace levelcook
