#pragma once

// The two ways in which glTF writes a transform. JSON gives doubles, and an accessor floats.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/transforms.hpp"

#include <array>
#include <cstddef>

namespace levelcook::gltf {

/// How many components a 4 x 4 matrix has.
inline constexpr std::size_t kMatrixWidth = 16;

/// From a 4 x 4 matrix that is stored by columns. Its last row is not read.
template <class T> levelpack::Matrix matrix_from_columns(const std::array<T, kMatrixWidth>& cells) {
    return {
        .x = {cells[0], cells[1], cells[2]},
        .y = {cells[4], cells[5], cells[6]},
        .z = {cells[8], cells[9], cells[10]},
        .origin = {cells[12], cells[13], cells[14]},
    };
}

/// Scales, then turns by a quaternion (x, y, z, w), then moves.
template <class T>
levelpack::Matrix matrix_from_parts(const std::array<T, 3>& move, const std::array<T, 4>& turn,
                                    const std::array<T, 3>& scale) {
    return levelpack::translation({move[0], move[1], move[2]}) *
           rotation_matrix(turn[0], turn[1], turn[2], turn[3]) *
           levelpack::scaling({scale[0], scale[1], scale[2]});
}

} // namespace levelcook::gltf
