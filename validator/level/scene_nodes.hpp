#pragma once

// What a pack keeps of a scene as plain data, so that a game can edit and save it.

#include "validator/base/data.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/scene_source.hpp"

#include <levelpack/scene.hpp>

#include <vector>

namespace levelcook {

/// The scene's nodes, with the same indices.
std::vector<AssembledNode> assemble_nodes(const SceneSource& scene);

Data stored_metadata(const levelpack::SceneMetadata& metadata);

} // namespace levelcook
