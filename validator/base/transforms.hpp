#pragma once

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>

#include <cstddef>

namespace levelcook {

/// The quaternion need not be of unit length.
levelpack::Matrix rotation_matrix(double x, double y, double z, double w);
levelpack::Quat quaternion_of(const levelpack::Matrix& rotation);

struct Decomposed {
    levelpack::Matrix rotation;
    levelpack::Vec3d scale;
};

/// Exact unless the matrix shears. The rotation keeps the direction of the `forward` axis (1 or 2),
/// and of the other of those two as far as it can, so a mirrored spawn still faces its way. A
/// mirror becomes a negative X scale.
Decomposed decompose(const levelpack::Matrix& matrix, std::size_t forward);

/// Pitch, yaw and roll in degrees, for `scene_matrix`.
levelpack::Vec3 scene_angles(const levelpack::Matrix& rotation);
/// Blender's XYZ Euler angles, in degrees.
levelpack::Vec3 blender_angles(const levelpack::Matrix& rotation);

levelpack::Vec3 transform_normal(const levelpack::Matrix& matrix, levelpack::Vec3 normal);

/// To about a centimetre and half a degree: what a designer would take for one pose.
bool is_same_pose(const levelpack::Matrix& a, const levelpack::Matrix& b);

} // namespace levelcook
