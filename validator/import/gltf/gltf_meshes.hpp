#pragma once

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_codes.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_poses.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <span>

namespace levelcook::gltf {

/// From the accessors' counts alone, so no data is read.
std::uint64_t count_triangles(const File& file, const Json& mesh);

/// Reads the meshes of one file.
class MeshReader {
public:
    MeshReader(const File& file, Buffers& buffers) : file_(file), buffers_(buffers) {}

    /// Leaves out points, and primitives that have no triangle.
    ModelMesh read(const Json& mesh, const Pose& pose);

private:
    void add_edges(const Json& source, ModelMesh& mesh);
    Primitive read_primitive(const Json& source, DrawMode mode, const Pose& pose);
    void check_stated_bounds(const Json& source, std::span<const levelpack::Vec3> positions);

    const File& file_;
    Buffers& buffers_;
    std::size_t edges_read_ = 0;
    bool reported_wrong_bounds_ = false;
};

} // namespace levelcook::gltf
