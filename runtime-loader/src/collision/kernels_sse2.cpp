// The kernels for every x86-64 processor. kernel/entry_points.inl says what a kernel defines.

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

#include <emmintrin.h>

#include <array>
#include <bit>
#include <cassert>
#include <cstring>

namespace levelpack::detail {
namespace {

struct Lanes {
    static constexpr int kHalf = 4; ///< The floats in one register.

    __m128 low;
    __m128 high;

    static Lanes all(float value) { return {_mm_set1_ps(value), _mm_set1_ps(value)}; }

    static Lanes load(const void* floats) {
        const auto* first = static_cast<const float*>(floats);
        return {_mm_loadu_ps(first), _mm_loadu_ps(first + kHalf)};
    }

    static Lanes widen(const std::uint16_t* words) {
        const __m128i packed = _mm_loadu_si128(reinterpret_cast<const __m128i*>(words));
        const __m128i zero = _mm_setzero_si128();
        return {_mm_cvtepi32_ps(_mm_unpacklo_epi16(packed, zero)),
                _mm_cvtepi32_ps(_mm_unpackhi_epi16(packed, zero))};
    }

    template <class Make> static Lanes from(Make make) {
        return {_mm_setr_ps(make(0), make(1), make(2), make(3)),
                _mm_setr_ps(make(4), make(5), make(6), make(7))};
    }

    void store(float* floats) const {
        _mm_storeu_ps(floats, low);
        _mm_storeu_ps(floats + kHalf, high);
    }
};

Lanes operator+(Lanes a, Lanes b) { return {_mm_add_ps(a.low, b.low), _mm_add_ps(a.high, b.high)}; }
Lanes operator-(Lanes a, Lanes b) { return {_mm_sub_ps(a.low, b.low), _mm_sub_ps(a.high, b.high)}; }
Lanes operator*(Lanes a, Lanes b) { return {_mm_mul_ps(a.low, b.low), _mm_mul_ps(a.high, b.high)}; }
Lanes min(Lanes a, Lanes b) { return {_mm_min_ps(a.low, b.low), _mm_min_ps(a.high, b.high)}; }
Lanes max(Lanes a, Lanes b) { return {_mm_max_ps(a.low, b.low), _mm_max_ps(a.high, b.high)}; }

unsigned at_most(Lanes a, Lanes b) {
    const int low_bits = _mm_movemask_ps(_mm_cmple_ps(a.low, b.low));
    const int high_bits = _mm_movemask_ps(_mm_cmple_ps(a.high, b.high));
    return static_cast<unsigned>(low_bits | (high_bits << Lanes::kHalf));
}

LEVELPACK_INLINE void prefetch(std::uintptr_t address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a hint may point past the pack
    _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0);
}

#include "runtime-loader/src/collision/kernel/scalar_steps.inl"
// The walks come last, since they use all of the above.
#include "runtime-loader/src/collision/kernel/entry_points.inl"

} // namespace

constinit const Kernels sse2_kernels = kernels_named("sse2");

} // namespace levelpack::detail

#endif
