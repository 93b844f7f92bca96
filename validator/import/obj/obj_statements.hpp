#pragma once

#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_source.hpp"

namespace levelcook::obj {

/// Reads every line. Every index in the result is in range, unless its list is empty.
Contents read_statements(const Source& source);

} // namespace levelcook::obj
