#pragma once

// A box's corner in one register, for the builder's inner loops. Both versions give the same
// numbers.

#include "runtime-loader/platform/processor.hpp"

#include <levelpack/math.hpp>

#include <array>

#if LEVELPACK_X86_64
#include <emmintrin.h>
#else
#include "runtime-loader/format/geometry.hpp"
#endif

namespace levelcook {

#if LEVELPACK_X86_64

struct Corner {
    __m128 lanes; ///< x, y, z and 0.

    static Corner of(levelpack::Vec3 point) { return {_mm_setr_ps(point.x, point.y, point.z, 0)}; }

    /// Quicker than `of`, but four more bytes must follow `point`.
    static Corner load(const levelpack::Vec3& point) {
        const __m128 four = _mm_loadu_ps(reinterpret_cast<const float*>(&point));
        const __m128 first_three = _mm_castsi128_ps(_mm_setr_epi32(-1, -1, -1, 0));
        return {_mm_and_ps(four, first_three)};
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
    levelpack::Vec3 at;

    static Corner of(levelpack::Vec3 point) { return {point}; }
    static Corner load(const levelpack::Vec3& point) { return {point}; }

    [[nodiscard]] levelpack::Vec3 vector() const { return at; }

    [[nodiscard]] std::array<int, 4> truncated() const {
        return {static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(at.z), 0};
    }

    friend Corner operator+(Corner a, Corner b) { return {a.at + b.at}; }
    friend Corner operator-(Corner a, Corner b) { return {a.at - b.at}; }
    friend Corner operator*(Corner a, Corner b) { return {levelpack::times(a.at, b.at)}; }

    friend Corner lower(Corner a, Corner b) {
        return {{lesser(a.at.x, b.at.x), lesser(a.at.y, b.at.y), lesser(a.at.z, b.at.z)}};
    }

    friend Corner upper(Corner a, Corner b) {
        return {{greater(a.at.x, b.at.x), greater(a.at.y, b.at.y), greater(a.at.z, b.at.z)}};
    }

    // As on x86, and unlike std::min and std::max, the second wins between 0 and -0.
    static float lesser(float a, float b) { return a < b ? a : b; }
    static float greater(float a, float b) { return a > b ? a : b; }
};

#endif

} // namespace levelcook
