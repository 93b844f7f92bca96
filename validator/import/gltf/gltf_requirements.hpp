#pragma once

#include "validator/import/gltf/gltf_file.hpp"

namespace levelcook::gltf {

/// Refuses a file that needs a version of glTF, or an extension, that this reader does not have.
void check_requirements(const File& file);

} // namespace levelcook::gltf
