#include "collision/kernels.hpp"

#if LEVELPACK_X86_64

#include <bit>

#include <immintrin.h>

// Only what follows is compiled for AVX2. With a compiler flag, the inline functions of the headers above would be
// too, and the linker could pick those copies for a processor without it.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

namespace levelpack::detail {
namespace {

__m256i widen_words(const void* words) {
    return _mm256_cvtepu16_epi32(_mm_loadu_si128(static_cast<const __m128i*>(words)));
}

struct Lanes {
    __m256 value;

    static Lanes all(float number) { return {_mm256_set1_ps(number)}; }
    static Lanes load(const void* floats) { return {_mm256_loadu_ps(static_cast<const float*>(floats))}; }
    static Lanes widen(const std::uint16_t* words) { return {_mm256_cvtepi32_ps(widen_words(words))}; }
    void store(float* floats) const { _mm256_storeu_ps(floats, value); }
};

Lanes operator+(Lanes a, Lanes b) { return {_mm256_add_ps(a.value, b.value)}; }
Lanes operator-(Lanes a, Lanes b) { return {_mm256_sub_ps(a.value, b.value)}; }
Lanes operator*(Lanes a, Lanes b) { return {_mm256_mul_ps(a.value, b.value)}; }
Lanes min(Lanes a, Lanes b) { return {_mm256_min_ps(a.value, b.value)}; }
Lanes max(Lanes a, Lanes b) { return {_mm256_max_ps(a.value, b.value)}; }
unsigned at_most(Lanes a, Lanes b) {
    return static_cast<unsigned>(_mm256_movemask_ps(_mm256_cmp_ps(a.value, b.value, _CMP_LE_OQ)));
}

void prefetch(const void* address) { _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0); }

/// One number for each of a leaf's sixteen vertices.
struct VertexLanes {
    Lanes low, high;

    VertexLanes(Lanes first, Lanes second) : low(first), high(second) {}

    template <int Corner> [[nodiscard]] Lanes pick(const std::byte* triangles) const {
        const __m256i packed = widen_words(triangles), index = _mm256_srli_epi32(packed, 4 * Corner);
        return {_mm256_blendv_ps(_mm256_permutevar8x32_ps(low.value, index),
                                 _mm256_permutevar8x32_ps(high.value, index),
                                 _mm256_castsi256_ps(_mm256_slli_epi32(packed, 28 - 4 * Corner)))};
    }
};

#include "collision/kernel/walks.inl"

} // namespace
} // namespace levelpack::detail

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

const levelpack::detail::Kernels levelpack::detail::avx2_kernels{"avx2", detail::cast_ray, detail::any_hit,
                                                                 detail::cast_rays, detail::search_volume};

#endif
