#pragma once

// Morph targets and skins. A model keeps neither, so a mesh is bent once, into the pose that its
// node gives it.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_primitive_data.hpp"
#include "validator/import/model.hpp"

#include <span>
#include <vector>

namespace levelcook::gltf {

/// How a node deforms its mesh.
struct Pose {
    std::vector<double> morph_weights;
    /// From the mesh's space to the world; empty without a skin.
    std::vector<levelpack::Matrix> joints;
};

/// The node's own weights, or else its mesh's.
std::vector<double> morph_weights_of(const Json& node, const Json& mesh);

/// `worlds` has a matrix for each node of the file.
std::vector<levelpack::Matrix> read_joints(const File& file, Buffers& buffers, const Json& skin,
                                           std::span<const levelpack::Matrix> worlds);

/// Moves the positions and normals of `primitive`, which were taken from `data`.
void apply_pose(const File& file, Buffers& buffers, PrimitiveData& data, const Pose& pose,
                Primitive& primitive);

} // namespace levelcook::gltf
