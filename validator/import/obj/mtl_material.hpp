#pragma once

// One material of an MTL file.

#include "validator/base/text_file.hpp"
#include "validator/import/import_context.hpp"

#include <string_view>

namespace levelcook::obj {

/// Adds the material to the model, with its images, and gives its index. `statements` is a view of
/// the file's text.
int add_mtl_material(ImportContext& context, const TextFile& file, std::string_view name,
                     std::string_view statements);

} // namespace levelcook::obj
