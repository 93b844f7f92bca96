#pragma once

// Arithmetic that the runtime and the cooker must agree on.

#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <numbers>

namespace levelpack {

using Vec3d = Vector3<double>;
using Matrix = Affine<double>;
using Triangled = std::array<Vec3d, 3>;

inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;

// Vectors

template <class T> Vector3<T> splat(T value) { return {value, value, value}; }

template <class T> Vector3<T> absolute(Vector3<T> v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

template <class T> T largest(Vector3<T> v) { return std::max(v.x, std::max(v.y, v.z)); }

template <class T> T sum(Vector3<T> v) { return v.x + v.y + v.z; }

/// Axis by axis.
template <class T> Vector3<T> times(Vector3<T> a, Vector3<T> b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class T> bool is_finite(Vector3<T> v) {
    // Zero times an infinity or a NaN is a NaN, so one comparison tests all three.
    return v.x * 0 + v.y * 0 + v.z * 0 == 0;
}

/// A triangle's normal: outward, and twice the area long.
template <class T> inline Vector3<T> area_normal(const std::array<Vector3<T>, 3>& corners) {
    return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

// Boxes

/// The largest coordinate in the box, of either sign.
inline float magnitude_of(const Bounds& box) {
    return std::max(largest(absolute(box.min)), largest(absolute(box.max)));
}

inline Bounds grown(const Bounds& box, float margin) {
    return {box.min - splat(margin), box.max + splat(margin)};
}

/// Boxes that only touch overlap too.
inline bool overlap(const Bounds& a, const Bounds& b) {
    if (!(a.min.x <= b.max.x && b.min.x <= a.max.x)) return false;
    if (!(a.min.y <= b.max.y && b.min.y <= a.max.y)) return false;
    return a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// The half extents of the axis-aligned box around a transformed box.
template <class T> Vector3<T> transformed_extents(const Affine<T>& m, Vector3<T> half) {
    return absolute(m.x) * half.x + absolute(m.y) * half.y + absolute(m.z) * half.z;
}

/// The axis-aligned box around a transformed box.
inline Bounds transformed(const Matrix& m, const Bounds& box) {
    if (box.empty()) return box;

    const Vec3d low = box.min.as<double>();
    const Vec3d high = box.max.as<double>();
    const Vec3d center = m.point((low + high) * 0.5);
    const Vec3d half = transformed_extents(m, (high - low) * 0.5);
    return {(center - half).as<float>(), (center + half).as<float>()};
}

// Rotations

/// At an even pace, and the shorter way round.
inline Quat slerp(Quat from, Quat to, double share) {
    // Closer than this, the sine of the angle is mostly rounding error, and a straight line serves.
    constexpr double kParallel = 1 - 1e-6;
    if (from == to || share == 0) return from;

    const double cosine = double{from.x} * to.x + double{from.y} * to.y + double{from.z} * to.z +
                          double{from.w} * to.w;
    double of_from = 1 - share;
    double of_to = share;
    if (std::abs(cosine) < kParallel) {
        const double angle = std::acos(std::abs(cosine));
        of_from = std::sin(of_from * angle) / std::sin(angle);
        of_to = std::sin(of_to * angle) / std::sin(angle);
    }
    if (cosine < 0) of_to = -of_to;

    const auto mix = [&](float a, float b) { return static_cast<float>(a * of_from + b * of_to); };
    return {mix(from.x, to.x), mix(from.y, to.y), mix(from.z, to.z), mix(from.w, to.w)};
}

// Matrices

template <class T> bool is_finite(const Affine<T>& m) {
    return is_finite(m.x) && is_finite(m.y) && is_finite(m.z) && is_finite(m.origin);
}

/// Not finite when there is no inverse.
inline Matrix inverse(const Matrix& m) {
    const double scale = 1 / m.determinant();
    const Vec3d top = cross(m.y, m.z) * scale;
    const Vec3d middle = cross(m.z, m.x) * scale;
    const Vec3d bottom = cross(m.x, m.y) * scale;

    // Those are its rows, and a matrix is stored by columns.
    Matrix result{.x = {top.x, middle.x, bottom.x},
                  .y = {top.y, middle.y, bottom.y},
                  .z = {top.z, middle.z, bottom.z}};
    result.origin = -result.direction(m.origin);
    return result;
}

inline Matrix scaling(Vec3d scale) {
    return {.x = {scale.x, 0, 0}, .y = {0, scale.y, 0}, .z = {0, 0, scale.z}};
}

inline Matrix translation(Vec3d to) { return {.origin = to}; }

inline Matrix turning(Quat rotation) {
    return {.x = rotate(rotation, Vec3d{1, 0, 0}),
            .y = rotate(rotation, Vec3d{0, 1, 0}),
            .z = rotate(rotation, Vec3d{0, 0, 1})};
}

/// It keeps its origin and its scale, of which a mirror counts as a negative X. A game's quaternion
/// drifts from unit length, which must not scale it.
inline Matrix with_rotation(const Matrix& m, Quat q) {
    const float size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    const Vec3d scale{std::copysign(length(m.x), m.determinant()), length(m.y), length(m.z)};
    Matrix result = turning(Quat{q.x / size, q.y / size, q.z / size, q.w / size}) * scaling(scale);
    result.origin = m.origin;
    return result;
}

/// About a coordinate axis (0 is x), turning the next axis toward the one after it. Quarter turns
/// are exact.
inline Matrix turning(int axis, double degrees) {
    assert(axis >= 0 && axis < 3);
    double sine = std::sin(degrees * kRadiansPerDegree);
    double cosine = std::cos(degrees * kRadiansPerDegree);

    const bool by_quarter_turns = std::fmod(degrees, 90) == 0;
    if (by_quarter_turns) {
        // Adding zero turns -0 into 0.
        sine = std::round(sine) + 0.0;
        cosine = std::round(cosine) + 0.0;
    }

    if (axis == 0) return {.x = {1, 0, 0}, .y = {0, cosine, sine}, .z = {0, -sine, cosine}};
    if (axis == 1) return {.x = {cosine, 0, -sine}, .y = {0, 1, 0}, .z = {sine, 0, cosine}};
    return {.x = {cosine, sine, 0}, .y = {-sine, cosine, 0}, .z = {0, 0, 1}};
}

/// A scene's convention: scale, roll, pitch, yaw, then move.
inline Matrix scene_matrix(Vec3 position, Vec3 degrees, Vec3 scale) {
    const Matrix roll = turning(2, degrees.z);
    const Matrix pitch = turning(0, degrees.x);
    const Matrix yaw = turning(1, degrees.y);

    Matrix result = yaw * pitch * roll * scaling(scale.as<double>());
    result.origin = position.as<double>();
    return result;
}

} // namespace levelpack
