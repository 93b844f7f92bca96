#pragma once

#include "validator/import/import_context.hpp"

struct aiScene;

namespace levelcook::assimp {

/// Adds the scene's materials, under the same indices, and their images to the model.
void add_materials(ImportContext& context, const aiScene& scene);

} // namespace levelcook::assimp
