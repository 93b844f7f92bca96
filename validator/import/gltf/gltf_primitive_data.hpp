#pragma once

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_codes.hpp"
#include "validator/import/gltf/gltf_draco.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace levelcook::gltf {

/// The arrays of one primitive, whether accessors or Draco hold them. Each can be taken once, and
/// the positions come first, since the others are checked against them.
class PrimitiveData {
public:
    PrimitiveData(const File& file, Buffers& buffers, const Json& primitive);

    [[nodiscard]] const Json& json() const { return primitive_; }

    std::vector<levelpack::Vec3> take_positions();
    /// `width_of_attribute(name)` floats for each vertex, or none when the primitive lacks it.
    std::vector<float> take_attribute(const std::string& name);
    /// Three indices for each triangle, all in range.
    std::vector<std::uint32_t> take_triangles(DrawMode mode);
    /// The vertices of its lines, all in range.
    std::vector<std::uint32_t> take_line_corners();

private:
    std::vector<float> take_floats(const std::string& name);
    /// The vertices, in the order in which they are drawn.
    std::vector<std::uint32_t> drawing_order();

    const File& file_;
    Buffers& buffers_;
    const Json& primitive_;
    std::optional<DracoMesh> draco_;
    std::size_t vertex_count_ = 0;
};

} // namespace levelcook::gltf
