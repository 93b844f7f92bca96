#include "runtime-loader/src/collision/kernels.hpp"

#include <bit>

namespace levelpack::detail {
namespace {

struct Lanes {
    std::array<float, 8> lane;

    template <class Make> static Lanes from(Make make) {
        Lanes result{};
        for (std::size_t i = 0; i < 8; ++i)
            result.lane[i] = make(i);
        return result;
    }
    static Lanes all(float value) {
        return from([&](std::size_t) { return value; });
    }
    static Lanes load(const void* floats) {
        Lanes result{};
        std::memcpy(result.lane.data(), floats, sizeof result);
        return result;
    }
    static Lanes widen(const std::uint16_t* words) {
        return from([&](std::size_t i) { return static_cast<float>(words[i]); });
    }
    void store(float* floats) const { std::memcpy(floats, lane.data(), sizeof lane); }
};

template <class Combine> Lanes each(const Lanes& a, const Lanes& b, Combine combine) {
    return Lanes::from([&](std::size_t i) { return combine(a.lane[i], b.lane[i]); });
}
Lanes operator+(const Lanes& a, const Lanes& b) { return each(a, b, std::plus()); }
Lanes operator-(const Lanes& a, const Lanes& b) { return each(a, b, std::minus()); }
Lanes operator*(const Lanes& a, const Lanes& b) { return each(a, b, std::multiplies()); }
// As on x86, the second operand wins when either is not a number.
Lanes min(const Lanes& a, const Lanes& b) {
    return each(a, b, [](float x, float y) { return x < y ? x : y; });
}
Lanes max(const Lanes& a, const Lanes& b) {
    return each(a, b, [](float x, float y) { return x > y ? x : y; });
}
unsigned at_most(const Lanes& a, const Lanes& b) {
    unsigned bits = 0;
    for (std::size_t i = 0; i < 8; ++i)
        bits |= static_cast<unsigned>(a.lane[i] <= b.lane[i]) << i;
    return bits;
}

LEVELPACK_INLINE void prefetch([[maybe_unused]] std::uintptr_t address) {
#ifdef __GNUC__
    __builtin_prefetch(reinterpret_cast<const void*>(address)); // NOLINT(performance-no-int-to-ptr)
#endif
}

#include "runtime-loader/src/collision/kernel/scalar_steps.inl"
#include "runtime-loader/src/collision/kernel/walks.inl"

} // namespace

const Kernels portable_kernels{"portable", cast_ray, any_hit, cast_rays, search_volume};

} // namespace levelpack::detail
