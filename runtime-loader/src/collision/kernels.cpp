#include "runtime-loader/src/collision/kernels.hpp"

#include "runtime-loader/platform/processor.hpp"

#include <array>
#include <atomic>

namespace levelpack::detail {
namespace {

/// Null until the first query. Every table is a constant, so no ordering is needed to read one.
std::atomic<const Kernels*> active_kernels{nullptr};

} // namespace

std::span<const Kernels* const> available_kernels() noexcept {
#if LEVELPACK_X86_64
    static constexpr std::array with_avx2{&portable_kernels, &sse2_kernels, &avx2_kernels};
    static constexpr std::array without_avx2{&portable_kernels, &sse2_kernels};
    if (platform::has_avx2()) return with_avx2;
    return without_avx2;
#elif LEVELPACK_ARM_64
    static constexpr std::array with_neon{&portable_kernels, &neon_kernels};
    return with_neon;
#else
    static constexpr std::array only_portable{&portable_kernels};
    return only_portable;
#endif
}

const Kernels& kernels() noexcept {
    const Kernels* chosen = active_kernels.load(std::memory_order_relaxed);
    if (chosen != nullptr) return *chosen;

    const Kernels& fastest = *available_kernels().back();
    use_kernels(fastest);
    return fastest;
}

void use_kernels(const Kernels& chosen) noexcept {
    active_kernels.store(&chosen, std::memory_order_relaxed);
}

} // namespace levelpack::detail
