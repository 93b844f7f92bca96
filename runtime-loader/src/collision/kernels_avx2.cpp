#include "runtime-loader/src/collision/kernels.hpp"

#if LEVELPACK_X86_64

#include <immintrin.h>

#include <bit>

// Only what follows is compiled for AVX2. With a compiler flag, the inline functions of the headers
// above would be too, and the linker could pick those copies for a processor without it.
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
    static Lanes load(const void* floats) {
        return {_mm256_loadu_ps(static_cast<const float*>(floats))};
    }
    static Lanes widen(const std::uint16_t* words) {
        return {_mm256_cvtepi32_ps(widen_words(words))};
    }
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

LEVELPACK_INLINE void prefetch(std::uintptr_t address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a hint may point past the pack
    _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0);
}

/// One number for each of a leaf's sixteen vertices.
struct VertexLanes {
    Lanes low, high;

    VertexLanes(Lanes first, Lanes second) : low(first), high(second) {}

    template <int Corner> [[nodiscard]] Lanes pick(const std::byte* triangles) const {
        const __m256i packed = widen_words(triangles),
                      index = _mm256_srli_epi32(packed, 4 * Corner);
        return {_mm256_blendv_ps(_mm256_permutevar8x32_ps(low.value, index),
                                 _mm256_permutevar8x32_ps(high.value, index),
                                 _mm256_castsi256_ps(_mm256_slli_epi32(packed, 28 - 4 * Corner)))};
    }
};

// Lanes in `Smaller` take the smaller of their key and their partner's.
template <int Smaller> LEVELPACK_INLINE __m256i exchange(__m256i keys, __m256i partners) {
    return _mm256_blend_epi32(_mm256_max_epi32(keys, partners), _mm256_min_epi32(keys, partners),
                              Smaller);
}

/// Writes eight slots, of which the first are the children in `hits`, the farthest first. It is a
/// bitonic sorting network on the distances, whose lowest three bits carry each child's number.
LEVELPACK_INLINE void store_far_to_near(const format::TreeNode& node, Lanes entry, unsigned hits,
                                        float* distances, format::Ref* refs) {
    const __m256i numbers = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), seven = _mm256_set1_epi32(7);
    const __m256i missed = _mm256_slli_epi32(
        _mm256_srlv_epi32(_mm256_set1_epi32(static_cast<int>(~hits)), numbers), 31);
    __m256i keys = _mm256_or_si256(_mm256_andnot_si256(seven, _mm256_castps_si256(entry.value)),
                                   _mm256_or_si256(numbers, missed));
    keys = exchange<0xAA>(keys, _mm256_shuffle_epi32(keys, 0xB1));
    keys = exchange<0xCC>(keys, _mm256_shuffle_epi32(keys, 0x1B));
    keys = exchange<0xAA>(keys, _mm256_shuffle_epi32(keys, 0xB1));
    keys =
        exchange<0xF0>(keys, _mm256_permutevar8x32_epi32(keys, _mm256_xor_si256(numbers, seven)));
    keys = exchange<0xCC>(keys, _mm256_shuffle_epi32(keys, 0x4E));
    keys = exchange<0xAA>(keys, _mm256_shuffle_epi32(keys, 0xB1));
    const __m256i children = _mm256_cvtepu8_epi32(
        _mm_loadl_epi64(reinterpret_cast<const __m128i*>(node.children.data())));
    _mm256_storeu_ps(distances, _mm256_castsi256_ps(_mm256_andnot_si256(seven, keys)));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(refs),
                        _mm256_add_epi32(_mm256_permutevar8x32_epi32(children, keys),
                                         _mm256_set1_epi32(static_cast<int>(node.base))));
}

#include "runtime-loader/src/collision/kernel/walks.inl"

} // namespace
} // namespace levelpack::detail

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

const levelpack::detail::Kernels levelpack::detail::avx2_kernels{
    "avx2", detail::cast_ray, detail::any_hit, detail::cast_rays, detail::search_volume};

#endif
