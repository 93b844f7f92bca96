#include "validator/base/transforms.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>

#include <array>
#include <cassert>
#include <cmath>
#include <initializer_list>

namespace levelcook {

using namespace levelpack;

namespace {

/// Of a unit vector. A smaller part is only rounding, and has no direction to speak of.
constexpr double kNegligiblePart = 1e-9;
/// Angles are rounded to a billionth of a degree, so that a yaw of 90 composed with nothing is 90.
constexpr double kStepsPerDegree = 1e9;

double without_negative_zero(double value) { return value + 0.0; }

float degrees(double sine, double cosine) {
    const double steps = std::round(std::atan2(sine, cosine) / kRadiansPerDegree * kStepsPerDegree);
    return static_cast<float>(without_negative_zero(steps / kStepsPerDegree));
}

/// From the first candidate that has a part at right angles to `axis`: a flattened matrix lacks
/// some.
Vec3d perpendicular(Vec3d axis, std::initializer_list<Vec3d> candidates) {
    for (const Vec3d candidate : candidates) {
        const Vec3d unit = normalized(candidate);
        const Vec3d part = unit - axis * dot(unit, axis);
        if (length(part) > kNegligiblePart) return normalized(part);
    }
    return {1, 0, 0};
}

} // namespace

Matrix rotation_matrix(double x, double y, double z, double w) {
    const double norm = x * x + y * y + z * z + w * w;
    const double s = norm > 0 ? 2 / norm : 0;
    return {.x = {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
            .y = {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
            .z = {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
}

// Shepperd's method. Each row is the quaternion times four times one of its own parts, and the row
// of the largest part is the best conditioned.
Quat quaternion_of(const Matrix& rotation) {
    constexpr std::size_t kW = 3;
    const auto& [x, y, z, origin] = rotation;
    const std::array<std::array<double, 4>, 4> rows{
        {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
         {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
         {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
         {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    std::size_t best = kW;
    for (std::size_t i = 0; i < kW; ++i)
        if (rows[i][i] > rows[best][best]) best = i;

    const std::array<double, 4>& row = rows[best];
    const double half = row[kW] < 0 ? -0.5 : 0.5; // of the two quaternions, the one with w >= 0
    const double scale = half / std::sqrt(row[best]);
    const auto part = [&](std::size_t i) {
        return static_cast<float>(without_negative_zero(row[i] * scale));
    };
    return {part(0), part(1), part(2), part(kW)};
}

Decomposed decompose(const Matrix& matrix, std::size_t forward) {
    assert(forward == 1 || forward == 2);
    const Vec3d y_guess = cross(matrix.z, matrix.x);
    const Vec3d z_guess = cross(matrix.x, matrix.y);
    Matrix rotation;
    if (forward == 1) {
        rotation.y = perpendicular({}, {matrix.y, y_guess, {0, 1, 0}});
        rotation.z = perpendicular(rotation.y, {matrix.z, z_guess, {0, 0, 1}, {0, 1, 0}});
    } else {
        rotation.z = perpendicular({}, {matrix.z, z_guess, {0, 0, 1}});
        rotation.y = perpendicular(rotation.z, {matrix.y, y_guess, {0, 1, 0}, {0, 0, 1}});
    }
    rotation.x = cross(rotation.y, rotation.z);

    Vec3d scale{length(matrix.x), length(matrix.y), length(matrix.z)};
    const bool is_mirrored = dot(matrix.x, rotation.x) < 0;
    if (is_mirrored) scale.x = -scale.x;
    return {rotation, scale};
}

Vec3 scene_angles(const Matrix& rotation) {
    const auto& [x, y, z, origin] = rotation;
    const double level_part = std::hypot(z.x, z.z);
    const bool is_gimbal_locked = level_part < kNegligiblePart; // then the yaw takes the roll too
    if (is_gimbal_locked) return {degrees(-z.y, 0), degrees(-x.z, x.x), 0};
    return {degrees(-z.y, level_part), degrees(z.x, z.z), degrees(x.y, y.y)};
}

Vec3 blender_angles(const Matrix& rotation) {
    const auto& [x, y, z, origin] = rotation;
    const double level_part = std::hypot(x.x, x.y);
    const bool is_gimbal_locked = level_part < kNegligiblePart; // then X takes the turn of Z too
    if (is_gimbal_locked) return {degrees(-z.y, y.y), degrees(-x.z, 0), 0};
    return {degrees(y.z, z.z), degrees(-x.z, level_part), degrees(x.y, x.x)};
}

// By the cofactors, which a flattened matrix has too, unlike an inverse.
Vec3 transform_normal(const Matrix& matrix, Vec3 normal) {
    const Matrix cofactors{.x = cross(matrix.y, matrix.z),
                           .y = cross(matrix.z, matrix.x),
                           .z = cross(matrix.x, matrix.y)};
    const double sign = matrix.determinant() < 0 ? -1 : 1;
    return normalized(cofactors.direction(normal.as<double>()) * sign).as<float>();
}

bool is_same_pose(const Matrix& a, const Matrix& b) {
    constexpr double kSamePlace = 0.01; // metres
    constexpr double kSameAxis = 0.01;  // a share of its length
    const auto is_same_axis = [](Vec3d first, Vec3d second) {
        return length(first - second) <= kSameAxis * length(first);
    };
    return length(a.origin - b.origin) <= kSamePlace && is_same_axis(a.x, b.x) &&
           is_same_axis(a.y, b.y) && is_same_axis(a.z, b.z);
}

} // namespace levelcook
