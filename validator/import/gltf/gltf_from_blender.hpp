#pragma once

// The extension that our own export from Blender writes, for what glTF has no place for.

#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_nodes.hpp"

namespace levelcook::gltf {

/// Marks what is not rendered, lists what is hidden, and reports what Blender did not find.
void add_blenders_remarks(const File& file, const Hierarchy& hierarchy);

} // namespace levelcook::gltf
