#pragma once

// For `levelpack.panda`: PBR shaders need tangents, and many models are saved without.

#include <levelpack/render.hpp>

#include <array>
#include <vector>

namespace levelpack::python {

/// One for each vertex, as `VertexLayout::tangent` describes it. Each is the mean of its faces', so
/// it may differ a little from MikkTSpace's.
std::vector<std::array<float, 4>> made_up_tangents(const Mesh& mesh, int uv_set);

} // namespace levelpack::python
