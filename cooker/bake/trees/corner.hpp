#pragma once

#include "runtime-loader/platform/processor.hpp"

#include <levelpack/math.hpp>

#if LEVELPACK_X86_64
#include <emmintrin.h>
#endif

namespace levelcook {

/// A box's corner in one register, for the builder's inner loops. Both versions give the same
/// numbers.
#if LEVELPACK_X86_64
struct Corner {
    __m128 lanes;

    static Corner of(levelpack::Vec3 v) { return {_mm_setr_ps(v.x, v.y, v.z, 0)}; }
    /// Four more bytes must follow `v`.
    static Corner load(const levelpack::Vec3& v) {
        return {_mm_and_ps(_mm_loadu_ps(reinterpret_cast<const float*>(&v)),
                           _mm_castsi128_ps(_mm_setr_epi32(-1, -1, -1, 0)))};
    }
    [[nodiscard]] levelpack::Vec3 vector() const {
        alignas(16) std::array<float, 4> parts; // filled on the next line
        _mm_store_ps(parts.data(), lanes);
        return {parts[0], parts[1], parts[2]};
    }
    [[nodiscard]] std::array<int, 4> truncated() const {
        alignas(16) std::array<int, 4> parts; // filled on the next line
        _mm_store_si128(reinterpret_cast<__m128i*>(parts.data()), _mm_cvttps_epi32(lanes));
        return parts;
    }
    friend Corner operator+(Corner a, Corner b) { return {_mm_add_ps(a.lanes, b.lanes)}; }
    friend Corner operator-(Corner a, Corner b) { return {_mm_sub_ps(a.lanes, b.lanes)}; }
    friend Corner operator*(Corner a, Corner b) { return {_mm_mul_ps(a.lanes, b.lanes)}; }
    friend Corner lower(Corner a, Corner b) { return {_mm_min_ps(a.lanes, b.lanes)}; }
    friend Corner upper(Corner a, Corner b) { return {_mm_max_ps(a.lanes, b.lanes)}; }
};
#else
struct Corner {
    levelpack::Vec3 v;

    static Corner of(levelpack::Vec3 v) { return {v}; }
    static Corner load(const levelpack::Vec3& v) { return {v}; }
    [[nodiscard]] levelpack::Vec3 vector() const { return v; }
    [[nodiscard]] std::array<int, 4> truncated() const {
        return {static_cast<int>(v.x), static_cast<int>(v.y), static_cast<int>(v.z), 0};
    }
    friend Corner operator+(Corner a, Corner b) { return {a.v + b.v}; }
    friend Corner operator-(Corner a, Corner b) { return {a.v - b.v}; }
    friend Corner operator*(Corner a, Corner b) {
        return {{a.v.x * b.v.x, a.v.y * b.v.y, a.v.z * b.v.z}};
    }
    friend Corner lower(Corner a, Corner b) {
        return {{a.v.x < b.v.x ? a.v.x : b.v.x, a.v.y < b.v.y ? a.v.y : b.v.y,
                 a.v.z < b.v.z ? a.v.z : b.v.z}};
    }
    friend Corner upper(Corner a, Corner b) {
        return {{a.v.x > b.v.x ? a.v.x : b.v.x, a.v.y > b.v.y ? a.v.y : b.v.y,
                 a.v.z > b.v.z ? a.v.z : b.v.z}};
    }
};
#endif

} // namespace levelcook
