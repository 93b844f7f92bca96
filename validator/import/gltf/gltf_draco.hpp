#pragma once

// KHR_draco_mesh_compression.

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace levelcook::gltf {

struct DracoMesh {
    std::vector<std::uint32_t> indices; ///< Of triangles.
    /// By name, each as `read_floats` would give it.
    std::map<std::string, std::vector<float>> attributes;
};

/// Nothing for a primitive that is not compressed in this way.
std::optional<DracoMesh> decode_draco(const File& file, Buffers& buffers, const Json& primitive);

} // namespace levelcook::gltf
