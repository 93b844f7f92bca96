// The kernels for any processor, in plain C++. kernel/entry_points.inl says what a kernel defines.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/platform/processor.hpp"
#include "runtime-loader/src/collision/kernels.hpp"
#include "runtime-loader/src/collision/ray_search.hpp"
#include "runtime-loader/src/collision/search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/tree_view.hpp"

#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <functional>

namespace levelpack::detail {
namespace {

/// Its arithmetic is forced inline. Left to GCC, some is called, and a ray takes far longer.
struct Lanes {
    std::array<float, format::kWidth> lane;

    template <class Make> static LEVELPACK_INLINE Lanes from(Make make) {
        Lanes result{};
        for (std::size_t i = 0; i < format::kWidth; ++i)
            result.lane[i] = make(i);
        return result;
    }

    static LEVELPACK_INLINE Lanes all(float value) {
        return from([&](std::size_t) { return value; });
    }

    static LEVELPACK_INLINE Lanes load(const void* floats) {
        Lanes result{};
        std::memcpy(result.lane.data(), floats, sizeof result);
        return result;
    }

    static LEVELPACK_INLINE Lanes widen(const std::uint16_t* words) {
        return from([&](std::size_t i) { return static_cast<float>(words[i]); });
    }

    void store(float* floats) const { std::memcpy(floats, lane.data(), sizeof lane); }
};

template <class Combine>
LEVELPACK_INLINE Lanes each(const Lanes& a, const Lanes& b, Combine combine) {
    return Lanes::from([&](std::size_t i) { return combine(a.lane[i], b.lane[i]); });
}

LEVELPACK_INLINE Lanes operator+(const Lanes& a, const Lanes& b) { return each(a, b, std::plus()); }
LEVELPACK_INLINE Lanes operator-(const Lanes& a, const Lanes& b) {
    return each(a, b, std::minus());
}
LEVELPACK_INLINE Lanes operator*(const Lanes& a, const Lanes& b) {
    return each(a, b, std::multiplies());
}

// As on x86, the second operand wins when either is not a number.
LEVELPACK_INLINE Lanes min(const Lanes& a, const Lanes& b) {
    return each(a, b, [](float x, float y) { return x < y ? x : y; });
}

LEVELPACK_INLINE Lanes max(const Lanes& a, const Lanes& b) {
    return each(a, b, [](float x, float y) { return x > y ? x : y; });
}

unsigned at_most(const Lanes& a, const Lanes& b) {
    unsigned bits = 0;
    for (std::size_t i = 0; i < format::kWidth; ++i)
        bits |= static_cast<unsigned>(a.lane[i] <= b.lane[i]) << i;
    return bits;
}

LEVELPACK_INLINE void prefetch([[maybe_unused]] std::uintptr_t address) {
#if LEVELPACK_HAS_GNU_ATTRIBUTES
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a hint may point past the pack
    __builtin_prefetch(reinterpret_cast<const void*>(address));
#endif
}

#include "runtime-loader/src/collision/kernel/scalar_steps.inl"
// The walks come last, since they use all of the above.
#include "runtime-loader/src/collision/kernel/entry_points.inl"

} // namespace

constinit const Kernels portable_kernels = kernels_named("portable");

} // namespace levelpack::detail
