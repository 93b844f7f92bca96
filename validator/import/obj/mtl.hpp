#pragma once

#include "validator/import/readers.hpp"

namespace levelcook {

/// Adds the materials of an `mtllib` statement to the model. False when a file of it is absent.
bool read_material_libraries(ImportContext& context, std::string_view names,
                             const Location& asked_at);

} // namespace levelcook
