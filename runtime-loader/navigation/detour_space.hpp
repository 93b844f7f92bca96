#pragma once

#include "runtime-loader/format/axes.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <array>

namespace levelpack::navigation {

/// Detour has Y up, and does not mind the handedness.
constexpr Transform to_detour_axes(UpAxis up) {
    return up == UpAxis::y ? Transform() : format::from_blender({UpAxis::y, Handedness::right});
}

using Floats = std::array<float, 3>;

inline Floats floats_of(Vec3 point) { return {point.x, point.y, point.z}; }
inline Vec3 point_at(const float* floats) { return {floats[0], floats[1], floats[2]}; }

} // namespace levelpack::navigation
