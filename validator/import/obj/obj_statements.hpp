#pragma once

#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_source.hpp"

namespace levelcook::obj {

/// Reads every line, and adds the materials of its libraries to the model. Every index in the
/// result is in range.
Contents read_statements(const Source& source);

} // namespace levelcook::obj
