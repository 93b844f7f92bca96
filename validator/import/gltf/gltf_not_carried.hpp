#pragma once

#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_nodes.hpp"

#include <string>
#include <vector>

namespace levelcook::gltf {

/// What the file has and a model has no place for, in the words of a message.
std::vector<std::string> things_not_carried(const File& file, const Hierarchy& hierarchy);

} // namespace levelcook::gltf
