#pragma once

#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_nodes.hpp"

#include <string>
#include <vector>

namespace levelcook::gltf {

/// Adds the cameras, and the lights of `KHR_lights_punctual`. One that makes no sense is only
/// listed in `not_carried`, since the model is whole without it.
void add_fixtures(const File& file, const Hierarchy& hierarchy,
                  std::vector<std::string>& not_carried);

} // namespace levelcook::gltf
