#pragma once

// Arithmetic that the runtime and the cooker must agree on.

#include <levelpack/math.hpp>

#include <algorithm>
#include <numbers>

namespace levelpack {

using Vec3d = Vector3<double>;
using Matrix = Affine<double>;
using Triangled = std::array<Vec3d, 3>;

inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;

template <class T> Vector3<T> absolute(Vector3<T> v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}
template <class T> T largest(Vector3<T> v) { return std::max(v.x, std::max(v.y, v.z)); }
template <class T> T sum(Vector3<T> v) { return v.x + v.y + v.z; }
template <class T> Vector3<T> splat(T value) { return {value, value, value}; }
template <class T> Vector3<T> times(Vector3<T> a, Vector3<T> b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
template <class T> bool is_finite(Vector3<T> v) { return v.x * 0 + v.y * 0 + v.z * 0 == 0; }
template <class T> bool is_finite(const Affine<T>& m) {
    return is_finite(m.x) && is_finite(m.y) && is_finite(m.z) && is_finite(m.origin);
}

/// Outward, and twice the area long.
template <class T> Vector3<T> area_normal(const std::array<Vector3<T>, 3>& t) {
    return cross(t[1] - t[0], t[2] - t[0]);
}

/// The largest coordinate in the box, of either sign.
inline float magnitude_of(const Bounds& b) {
    return std::max(largest(absolute(b.min)), largest(absolute(b.max)));
}

/// The half extents of the axis-aligned box around a transformed box.
template <class T> Vector3<T> transformed_extents(const Affine<T>& m, Vector3<T> half) {
    return absolute(m.x) * half.x + absolute(m.y) * half.y + absolute(m.z) * half.z;
}

inline Bounds grown(const Bounds& b, float margin) {
    return {b.min - splat(margin), b.max + splat(margin)};
}

inline Bounds transformed(const Matrix& m, const Bounds& b) {
    if (b.empty()) return b;
    const Vec3d low = b.min.as<double>(), high = b.max.as<double>();
    const Vec3d center = m.point((low + high) * 0.5),
                half = transformed_extents(m, (high - low) * 0.5);
    return {(center - half).as<float>(), (center + half).as<float>()};
}

inline bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// Not finite when there is no inverse.
inline Matrix inverse(const Matrix& m) {
    const double scale = 1 / m.determinant();
    const Vec3d a = cross(m.y, m.z) * scale, b = cross(m.z, m.x) * scale,
                c = cross(m.x, m.y) * scale;
    Matrix result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {}};
    result.origin = -result.direction(m.origin);
    return result;
}

inline Matrix scaling(Vec3d s) { return {{s.x, 0, 0}, {0, s.y, 0}, {0, 0, s.z}, {}}; }
inline Matrix translation(Vec3d to) { return {.origin = to}; }

/// About a coordinate axis, turning the next axis toward the one after it. Quarter turns are exact.
inline Matrix turning(int axis, double degrees) {
    double s = std::sin(degrees * kRadiansPerDegree), c = std::cos(degrees * kRadiansPerDegree);
    if (std::fmod(degrees, 90) == 0) {
        s = std::round(s) + 0.0;
        c = std::round(c) + 0.0;
    }
    if (axis == 0) return {{1, 0, 0}, {0, c, s}, {0, -s, c}, {}};
    if (axis == 1) return {{c, 0, -s}, {0, 1, 0}, {s, 0, c}, {}};
    return {{c, s, 0}, {-s, c, 0}, {0, 0, 1}, {}};
}

/// A scene's convention: scale, roll, pitch, yaw, then move.
inline Matrix scene_matrix(Vec3 position, Vec3 degrees, Vec3 scale) {
    Matrix m = turning(1, degrees.y) * turning(0, degrees.x) * turning(2, degrees.z) *
               scaling(scale.as<double>());
    m.origin = position.as<double>();
    return m;
}

} // namespace levelpack
