#pragma once

#include "runtime-loader/format/geometry.hpp"

#include <span>

namespace levelcook {

/// The box around some triangles, as the transform of the cube from -1 to 1. It keeps to the axes,
/// unless they are a turned box or a turned one fits them much better.
levelpack::Matrix fit_box(std::span<const levelpack::Triangled> triangles,
                          const levelpack::Bounds& along_axes);

} // namespace levelcook
