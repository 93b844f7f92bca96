#pragma once

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/transforms.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_source.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace levelcook {

AssembledNode assemble_node(const ModelNode& node, std::string type);

/// `index` is that of a node of the level's model.
AssembledNode assemble_node(const LevelSource& level, std::size_t index);

/// The model's nodes, with the same indices; or, in a placeholder level, a sign that says so.
std::vector<AssembledNode> assemble_nodes(const LevelSource& level);

/// The rotation and scale of something in a level, where things face along Y.
Decomposed decompose_in_level(const levelpack::Matrix& transform);

} // namespace levelcook
