#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <type_traits>

namespace levelpack {

inline constexpr float kUnlimited = std::numeric_limits<float>::infinity();

template <class T> struct Vector3;

/// Another library's vector, such as `DirectX::XMFLOAT3` or `glm::vec3`.
template <class V>
concept ForeignVector = requires(const V& v) {
    requires std::is_arithmetic_v<decltype(v.x)>;
    requires std::is_arithmetic_v<decltype(v.y)>;
    requires std::is_arithmetic_v<decltype(v.z)>;
    requires !std::is_base_of_v<Vector3<decltype(v.x)>, V>;
    requires !requires { v.w; };
};

template <class T> struct Vector3 {
    T x = 0, y = 0, z = 0;

    /// A type with a conversion of its own keeps that.
    template <ForeignVector V>
        requires(!std::is_convertible_v<const V&, Vector3>)
    constexpr Vector3& operator=(const V& other) {
        x = static_cast<T>(other.x);
        y = static_cast<T>(other.y);
        z = static_cast<T>(other.z);
        return *this;
    }

    template <ForeignVector V>
        requires std::is_same_v<decltype(V::x), T>
    constexpr operator V() const {
        V other{};
        other.x = x;
        other.y = y;
        other.z = z;
        return other;
    }

    constexpr T& operator[](std::size_t axis) {
        if (axis == 0) return x;
        return axis == 1 ? y : z;
    }
    constexpr T operator[](std::size_t axis) const {
        if (axis == 0) return x;
        return axis == 1 ? y : z;
    }
    template <class U> [[nodiscard]] constexpr Vector3<U> as() const {
        return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(z)};
    }

    friend constexpr bool operator==(const Vector3&, const Vector3&) = default;
    friend constexpr Vector3 operator+(Vector3 a, Vector3 b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend constexpr Vector3 operator-(Vector3 a, Vector3 b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vector3 operator*(Vector3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
    friend constexpr Vector3 operator/(Vector3 a, T s) { return {a.x / s, a.y / s, a.z / s}; }
    constexpr Vector3& operator+=(Vector3 b) { return *this = *this + b; }
    constexpr Vector3& operator-=(Vector3 b) { return *this = *this - b; }
};

using Vec3 = Vector3<float>;

/// For an argument or an initialiser. An assignment needs no call.
template <ForeignVector V> constexpr Vec3 to_vec3(const V& other) {
    Vec3 converted;
    converted = other;
    return converted;
}

template <class T> constexpr T dot(Vector3<T> a, Vector3<T> b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class T> constexpr Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class T> T length(Vector3<T> a) { return std::sqrt(dot(a, a)); }

/// The zero vector stays zero.
template <class T> Vector3<T> normalized(Vector3<T> a) {
    const T size = length(a);
    return size > 0 ? a / size : a;
}

/// A unit quaternion.
struct Quat {
    float x = 0, y = 0, z = 0, w = 1;
    friend constexpr bool operator==(const Quat&, const Quat&) = default;
};

template <class T> constexpr Vector3<T> rotate(Quat q, Vector3<T> v) {
    const Vector3<T> axis{q.x, q.y, q.z};
    const Vector3<T> twice = cross(axis, v) * T{2};
    return v + twice * T{q.w} + cross(axis, twice);
}

/// Where the three axes and the origin end up: a 3 x 4 matrix stored by columns, like GLSL's
/// `mat4x3`.
template <class T> struct Affine {
    Vector3<T> x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin{};

    [[nodiscard]] constexpr Vector3<T> direction(Vector3<T> v) const {
        return x * v.x + y * v.y + z * v.z;
    }
    [[nodiscard]] constexpr Vector3<T> point(Vector3<T> p) const { return direction(p) + origin; }
    /// Negative for a mirror, whose triangles must be drawn with the opposite winding.
    [[nodiscard]] constexpr T determinant() const { return dot(x, cross(y, z)); }
    template <class U> [[nodiscard]] constexpr Affine<U> as() const {
        return {x.template as<U>(), y.template as<U>(), z.template as<U>(),
                origin.template as<U>()};
    }

    friend constexpr bool operator==(const Affine&, const Affine&) = default;
    /// `b` first, then `a`.
    friend constexpr Affine operator*(const Affine& a, const Affine& b) {
        return {a.direction(b.x), a.direction(b.y), a.direction(b.z), a.point(b.origin)};
    }
};

using Transform = Affine<float>;

/// An axis-aligned box. The default one is empty.
struct Bounds {
    Vec3 min{kUnlimited, kUnlimited, kUnlimited};
    Vec3 max{-kUnlimited, -kUnlimited, -kUnlimited};

    [[nodiscard]] constexpr bool empty() const { return !(min.x <= max.x); }
    [[nodiscard]] constexpr Vec3 center() const { return (min + max) * 0.5F; }
    [[nodiscard]] constexpr Vec3 size() const { return max - min; }
    [[nodiscard]] constexpr bool contains(Vec3 p) const {
        return p.x >= min.x && p.y >= min.y && p.z >= min.z && p.x <= max.x && p.y <= max.y &&
               p.z <= max.z;
    }
    constexpr void add(const Bounds& b) {
        min = {b.min.x < min.x ? b.min.x : min.x, b.min.y < min.y ? b.min.y : min.y,
               b.min.z < min.z ? b.min.z : min.z};
        max = {b.max.x > max.x ? b.max.x : max.x, b.max.y > max.y ? b.max.y : max.y,
               b.max.z > max.z ? b.max.z : max.z};
    }
    constexpr void add(Vec3 p) { add(Bounds{p, p}); }
    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

/// `cross(b - a, c - a)` points outward.
using Triangle = std::array<Vec3, 3>;

} // namespace levelpack
