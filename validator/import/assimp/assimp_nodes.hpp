#pragma once

#include "validator/import/import_context.hpp"

struct aiScene;

namespace levelcook::assimp {

/// Adds the scene's nodes and their meshes to the model. The scene has a root.
void add_nodes(ImportContext& context, const aiScene& scene);

} // namespace levelcook::assimp
