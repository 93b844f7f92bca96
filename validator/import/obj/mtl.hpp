#pragma once

// MTL, the material library of an OBJ file.

#include "validator/base/diagnostics.hpp"
#include "validator/import/import_context.hpp"

#include <string_view>

namespace levelcook::obj {

/// Adds the materials of an `mtllib` statement to the model. False when a file of it is absent.
bool read_material_libraries(ImportContext& context, std::string_view names,
                             const Location& asked_at);

} // namespace levelcook::obj
