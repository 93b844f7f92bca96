#pragma once

// EXT_mesh_gpu_instancing: one node that places its mesh many times.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <cstdint>
#include <vector>

namespace levelcook::gltf {

bool is_instanced(const Json& node);

/// 1 for a node that is not instanced. No data is read.
std::uint64_t instance_count(const File& file, const Json& node);

/// Where each instance stands in the world, given where its node does.
std::vector<levelpack::Matrix> read_instances(const File& file, Buffers& buffers, const Json& node,
                                              const levelpack::Matrix& world);

} // namespace levelcook::gltf
