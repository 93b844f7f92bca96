// The kernels for processors with AVX2. kernel/entry_points.inl says what a kernel defines.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/platform/processor.hpp"
#include "runtime-loader/src/collision/kernels.hpp"
#include "runtime-loader/src/collision/ray_search.hpp"
#include "runtime-loader/src/collision/search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/tree_view.hpp"

#if LEVELPACK_X86_64

#include <immintrin.h>
#if defined(__clang__) && defined(_MSC_VER)
// Before version 19, clang-cl's <immintrin.h> declares only what the compiler's flags allow.
// clang-format off: each needs those before it
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <bmiintrin.h>
#include <bmi2intrin.h>
// clang-format on
#endif

#include <array>
#include <bit>
#include <cassert>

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

constexpr int kSignBit = 31;

/// Eight 16-bit numbers, each in a lane of its own.
__m256i widen_words(const void* words) {
    return _mm256_cvtepu16_epi32(_mm_loadu_si128(static_cast<const __m128i*>(words)));
}

struct Lanes {
    __m256 value;

    // Given `_mm256_set1_ps`, GCC works on single numbers first and spreads the results, which is
    // slower.
    static Lanes all(float number) { return {_mm256_broadcastss_ps(_mm_set1_ps(number))}; }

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

struct VertexLanes {
    Lanes low;
    Lanes high;

    VertexLanes(Lanes first, Lanes second) : low(first), high(second) {}

    template <int Corner>
    [[nodiscard]] LEVELPACK_INLINE Lanes pick(const std::byte* triangles) const {
        constexpr int kFirstBit = Corner * int{format::kCornerBits};
        constexpr int kLastBit = kFirstBit + int{format::kCornerBits} - 1;
        const __m256i packed = widen_words(triangles);

        // A permutation reads an index's lowest three bits. Its fourth, as a sign, picks the half.
        const __m256i index = _mm256_srli_epi32(packed, kFirstBit);
        const __m256 is_high = _mm256_castsi256_ps(_mm256_slli_epi32(packed, kSignBit - kLastBit));
        const __m256 from_high = _mm256_permutevar8x32_ps(high.value, index);
        const __m256 from_low = _mm256_permutevar8x32_ps(low.value, index);
        return {_mm256_blendv_ps(from_low, from_high, is_high)};
    }
};

/// Lanes whose bit is set in `Smaller` take the smaller of their key and their partner's, and the
/// others the larger.
template <int Smaller> LEVELPACK_INLINE __m256i exchange(__m256i keys, __m256i partners) {
    const __m256i smaller = _mm256_min_epi32(keys, partners);
    const __m256i larger = _mm256_max_epi32(keys, partners);
    return _mm256_blend_epi32(larger, smaller, Smaller);
}

/// A bitonic sorting network.
LEVELPACK_INLINE __m256i sort_descending(__m256i keys) {
    // Shuffles within each group of four lanes, which bring every lane its partner.
    constexpr int kSwapNeighbours = 0b10'11'00'01;
    constexpr int kSwapPairs = 0b01'00'11'10;
    constexpr int kReverseFours = 0b00'01'10'11;
    const __m256i reverse_all = _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0);

    // Sort each pair.
    keys = exchange<0b1010'1010>(keys, _mm256_shuffle_epi32(keys, kSwapNeighbours));

    // Merge the pairs into fours.
    keys = exchange<0b1100'1100>(keys, _mm256_shuffle_epi32(keys, kReverseFours));
    keys = exchange<0b1010'1010>(keys, _mm256_shuffle_epi32(keys, kSwapNeighbours));

    // Merge the fours.
    keys = exchange<0b1111'0000>(keys, _mm256_permutevar8x32_epi32(keys, reverse_all));
    keys = exchange<0b1100'1100>(keys, _mm256_shuffle_epi32(keys, kSwapPairs));
    return exchange<0b1010'1010>(keys, _mm256_shuffle_epi32(keys, kSwapNeighbours));
}

LEVELPACK_INLINE void store_far_to_near(const format::TreeNode& node, Lanes entry, unsigned hits,
                                        float* distances, format::Ref* refs) {
    // Distances are not negative, so they sort as integers. A child's key is its distance with its
    // slot in the lowest three bits, and with the sign set if it was missed, so that it goes last.
    const __m256i slots = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    const __m256i slot_bits = _mm256_set1_epi32(int{format::kWidth} - 1);
    const __m256i misses = _mm256_set1_epi32(static_cast<int>(~hits));
    const __m256i signs = _mm256_slli_epi32(_mm256_srlv_epi32(misses, slots), kSignBit);
    const __m256i tags = _mm256_or_si256(slots, signs);
    const __m256i rounded = _mm256_andnot_si256(slot_bits, _mm256_castps_si256(entry.value));
    const __m256i keys = sort_descending(_mm256_or_si256(rounded, tags));

    const auto* child_bytes = reinterpret_cast<const __m128i*>(node.children.data());
    const __m256i children = _mm256_cvtepu8_epi32(_mm_loadl_epi64(child_bytes));
    _mm256_storeu_ps(distances, _mm256_castsi256_ps(_mm256_andnot_si256(slot_bits, keys)));

    const __m256i base = _mm256_set1_epi32(static_cast<int>(node.base));
    const __m256i sorted_children = _mm256_permutevar8x32_epi32(children, keys);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(refs), _mm256_add_epi32(sorted_children, base));
}

#include "runtime-loader/src/collision/kernel/entry_points.inl"

} // namespace
} // namespace levelpack::detail

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

namespace levelpack::detail {

constinit const Kernels avx2_kernels = kernels_named("avx2");

} // namespace levelpack::detail

#endif
