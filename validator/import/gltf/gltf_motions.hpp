#pragma once

#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_nodes.hpp"

#include <string>
#include <vector>

namespace levelcook::gltf {

/// Adds each node's keyframes of position and rotation, from the first animation that has any. All
/// others are listed in `not_carried`, and so are those that cannot be read.
void add_motions(const File& file, Buffers& buffers, const Hierarchy& hierarchy,
                 std::vector<std::string>& not_carried);

} // namespace levelcook::gltf
