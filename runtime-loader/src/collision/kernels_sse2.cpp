#include "runtime-loader/src/collision/kernels.hpp"

#if LEVELPACK_X86_64

#include <emmintrin.h>

#include <bit>

namespace levelpack::detail {
namespace {

struct Lanes {
    __m128 low, high;

    static Lanes all(float value) { return {_mm_set1_ps(value), _mm_set1_ps(value)}; }
    static Lanes load(const void* floats) {
        const auto* first = static_cast<const float*>(floats);
        return {_mm_loadu_ps(first), _mm_loadu_ps(first + 4)};
    }
    static Lanes widen(const std::uint16_t* words) {
        const __m128i packed = _mm_loadu_si128(reinterpret_cast<const __m128i*>(words)),
                      zero = _mm_setzero_si128();
        return {_mm_cvtepi32_ps(_mm_unpacklo_epi16(packed, zero)),
                _mm_cvtepi32_ps(_mm_unpackhi_epi16(packed, zero))};
    }
    template <class Make> static Lanes from(Make make) {
        return {_mm_setr_ps(make(0), make(1), make(2), make(3)),
                _mm_setr_ps(make(4), make(5), make(6), make(7))};
    }
    void store(float* floats) const {
        _mm_storeu_ps(floats, low);
        _mm_storeu_ps(floats + 4, high);
    }
};

Lanes operator+(Lanes a, Lanes b) { return {_mm_add_ps(a.low, b.low), _mm_add_ps(a.high, b.high)}; }
Lanes operator-(Lanes a, Lanes b) { return {_mm_sub_ps(a.low, b.low), _mm_sub_ps(a.high, b.high)}; }
Lanes operator*(Lanes a, Lanes b) { return {_mm_mul_ps(a.low, b.low), _mm_mul_ps(a.high, b.high)}; }
Lanes min(Lanes a, Lanes b) { return {_mm_min_ps(a.low, b.low), _mm_min_ps(a.high, b.high)}; }
Lanes max(Lanes a, Lanes b) { return {_mm_max_ps(a.low, b.low), _mm_max_ps(a.high, b.high)}; }
unsigned at_most(Lanes a, Lanes b) {
    return static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(a.low, b.low)) |
                                 _mm_movemask_ps(_mm_cmple_ps(a.high, b.high)) << 4);
}

LEVELPACK_INLINE void prefetch(std::uintptr_t address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a hint may point past the pack
    _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0);
}

#include "runtime-loader/src/collision/kernel/scalar_steps.inl"
#include "runtime-loader/src/collision/kernel/walks.inl"

} // namespace

const Kernels sse2_kernels{"sse2", cast_ray, any_hit, cast_rays, search_volume};

} // namespace levelpack::detail

#endif
