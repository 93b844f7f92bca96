// The kernels for every 64-bit Arm processor. kernel/entry_points.inl says what a kernel defines.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/platform/processor.hpp"
#include "runtime-loader/src/collision/kernels.hpp"
#include "runtime-loader/src/collision/ray_search.hpp"
#include "runtime-loader/src/collision/search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/tree_view.hpp"

#if LEVELPACK_ARM_64

#include <arm_neon.h>

#include <array>
#include <bit>
#include <cassert>
#include <cstring>

namespace levelpack::detail {
namespace {

struct Lanes {
    static constexpr int kHalf = 4; ///< The floats in one register.

    float32x4_t low;
    float32x4_t high;

    static Lanes all(float value) { return {vdupq_n_f32(value), vdupq_n_f32(value)}; }

    static Lanes load(const void* floats) {
        const auto* first = static_cast<const float*>(floats);
        return {vld1q_f32(first), vld1q_f32(first + kHalf)};
    }

    static Lanes widen(const std::uint16_t* words) {
        const uint16x8_t packed = vld1q_u16(words);
        return {vcvtq_f32_u32(vmovl_u16(vget_low_u16(packed))),
                vcvtq_f32_u32(vmovl_high_u16(packed))};
    }

    template <class Make> static Lanes from(Make make) {
        const std::array numbers{make(0), make(1), make(2), make(3),
                                 make(4), make(5), make(6), make(7)};
        return load(numbers.data());
    }

    void store(float* floats) const {
        vst1q_f32(floats, low);
        vst1q_f32(floats + kHalf, high);
    }
};

Lanes operator+(Lanes a, Lanes b) { return {vaddq_f32(a.low, b.low), vaddq_f32(a.high, b.high)}; }
Lanes operator-(Lanes a, Lanes b) { return {vsubq_f32(a.low, b.low), vsubq_f32(a.high, b.high)}; }
Lanes operator*(Lanes a, Lanes b) { return {vmulq_f32(a.low, b.low), vmulq_f32(a.high, b.high)}; }

// As on x86, the second operand wins when either is not a number. NEON's own two do otherwise.
Lanes min(Lanes a, Lanes b) {
    return {vbslq_f32(vcltq_f32(a.low, b.low), a.low, b.low),
            vbslq_f32(vcltq_f32(a.high, b.high), a.high, b.high)};
}

Lanes max(Lanes a, Lanes b) {
    return {vbslq_f32(vcgtq_f32(a.low, b.low), a.low, b.low),
            vbslq_f32(vcgtq_f32(a.high, b.high), a.high, b.high)};
}

unsigned at_most(Lanes a, Lanes b) {
    static constexpr std::array<std::uint16_t, format::kWidth> kBits{1, 2, 4, 8, 16, 32, 64, 128};
    const uint16x4_t low_ones = vmovn_u32(vcleq_f32(a.low, b.low));
    const uint16x8_t ones = vmovn_high_u32(low_ones, vcleq_f32(a.high, b.high));
    return vaddvq_u16(vandq_u16(ones, vld1q_u16(kBits.data())));
}

LEVELPACK_INLINE void prefetch(std::uintptr_t address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a hint may point past the pack
    __builtin_prefetch(reinterpret_cast<const void*>(address));
}

#include "runtime-loader/src/collision/kernel/scalar_steps.inl"
// The walks come last, since they use all of the above.
#include "runtime-loader/src/collision/kernel/entry_points.inl"

} // namespace

constinit const Kernels neon_kernels = kernels_named("neon");

} // namespace levelpack::detail

#endif
