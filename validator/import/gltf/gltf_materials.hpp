#pragma once

#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"

namespace levelcook::gltf {

/// Adds the file's materials, under the same indices, and their images to the model.
void add_materials(const File& file, Buffers& buffers);

} // namespace levelcook::gltf
