#pragma once

#include <levelpack/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

/// Appends n - 2 triangles that cover a polygon of n corners, concave or not, as indices into
/// `corners`. None has zero area unless the polygon leaves no choice. A quad is split from its
/// first corner where it can be, as in Blender.
void triangulate(std::span<const levelpack::Vec3> corners, std::vector<std::uint32_t>& triangles);

} // namespace levelcook
