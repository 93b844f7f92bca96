#pragma once

// Which mesh each node shows, in which pose, and where.

#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_nodes.hpp"

namespace levelcook::gltf {

/// Refuses a scene that places too many meshes or triangles, before any data is read.
void check_scene_size(const File& file, const Hierarchy& hierarchy);

/// Gives the model's nodes their meshes. Nodes that show one mesh in one pose share it.
void place_meshes(const File& file, Buffers& buffers, const Hierarchy& hierarchy);

} // namespace levelcook::gltf
