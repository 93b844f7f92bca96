#pragma once

#include "diagnostics/wording.hpp"

namespace levelcook {

/// The quaternion need not be of unit length.
Matrix rotation_matrix(double x, double y, double z, double w);
Quat quaternion_of(const Matrix& rotation);

struct Decomposed {
    Matrix rotation;
    Vec3d scale;
};

/// Exact unless the matrix shears. The rotation keeps the direction of the `forward` axis (1 or 2), and of the other
/// of those two as far as it can, so a mirrored spawn still faces its way. A mirror becomes a negative X scale.
Decomposed decompose(const Matrix& matrix, std::size_t forward);

/// Pitch, yaw and roll in degrees, for `scene_matrix`.
Vec3 scene_angles(const Matrix& rotation);
/// Blender's XYZ Euler angles, in degrees.
Vec3 blender_angles(const Matrix& rotation);

Vec3 transform_normal(const Matrix& matrix, Vec3 normal);

} // namespace levelcook
