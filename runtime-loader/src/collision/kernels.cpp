#include "runtime-loader/src/collision/kernels.hpp"

namespace levelpack::detail {
namespace {

std::atomic<const Kernels*> active{nullptr};

} // namespace

std::span<const Kernels* const> available_kernels() noexcept {
#if LEVELPACK_X86_64
    static constexpr std::array all{&portable_kernels, &sse2_kernels, &avx2_kernels};
    return std::span(all).first(platform::has_avx2() ? 3 : 2);
#else
    static constexpr std::array all{&portable_kernels};
    return all;
#endif
}

const Kernels& kernels() noexcept {
    if (const Kernels* chosen = active.load(std::memory_order_relaxed)) return *chosen;
    use_kernels(*available_kernels().back());
    return *active.load(std::memory_order_relaxed);
}

void use_kernels(const Kernels& chosen) noexcept {
    active.store(&chosen, std::memory_order_relaxed);
}

} // namespace levelpack::detail
