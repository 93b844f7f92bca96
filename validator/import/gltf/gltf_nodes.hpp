#pragma once

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <vector>

namespace levelcook::gltf {

struct Hierarchy {
    /// For each node of the file, since a skin's joints need not be in the scene.
    std::vector<levelpack::Matrix> worlds;
    /// For each node of the model, its JSON.
    std::vector<const Json*> sources;
};

/// Adds the nodes of the file's scene to the model, without their meshes.
Hierarchy add_nodes(const File& file);

} // namespace levelcook::gltf
