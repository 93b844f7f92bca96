#pragma once

// Which processor this is built for, and what the one that runs it can do.

#if defined(__x86_64__) || defined(_M_X64)
#define LEVELPACK_X86_64 1
#else
#define LEVELPACK_X86_64 0
#endif

// MSVC, which does not define this, gets the portable kernels on Arm.
#if defined(__aarch64__)
#define LEVELPACK_ARM_64 1
#else
#define LEVELPACK_ARM_64 0
#endif

// clang-cl takes GCC's attributes but does not define __GNUC__, and links MSVC's library.
#if defined(__GNUC__) || defined(__clang__)
#define LEVELPACK_HAS_GNU_ATTRIBUTES 1
#define LEVELPACK_INLINE __attribute__((always_inline)) inline
#define LEVELPACK_TARGET(features) __attribute__((target(features)))
#else
#define LEVELPACK_HAS_GNU_ATTRIBUTES 0
#define LEVELPACK_INLINE __forceinline
#define LEVELPACK_TARGET(features) // MSVC allows any instruction anywhere
#endif

#if LEVELPACK_X86_64 && defined(_WIN32)
#include <intrin.h>

#include <array>
#endif

namespace levelpack::platform {

#if LEVELPACK_X86_64 && !defined(_WIN32)

inline bool has_crc32() noexcept { return __builtin_cpu_supports("sse4.2") != 0; }

/// With the bit instructions that came with it.
inline bool has_avx2() noexcept {
    return __builtin_cpu_supports("avx2") != 0 && __builtin_cpu_supports("bmi") != 0 &&
           __builtin_cpu_supports("bmi2") != 0;
}

#elif LEVELPACK_X86_64

namespace cpuid {

enum Register : unsigned char { eax, ebx, ecx, edx };

/// Where the CPUID instruction reports one feature.
struct Feature {
    int leaf;
    Register word;
    int bit;
};

inline constexpr Feature kSse42{1, ecx, 20};
inline constexpr Feature kOsXsave{1, ecx, 27}; ///< The system allows `_xgetbv`.
inline constexpr Feature kBmi1{7, ebx, 3};
inline constexpr Feature kAvx2{7, ebx, 5};
inline constexpr Feature kBmi2{7, ebx, 8};

inline bool reports(Feature feature) noexcept {
    std::array<int, 4> words{};
    __cpuidex(words.data(), feature.leaf, 0);
    return ((words[feature.word] >> feature.bit) & 1) != 0;
}

LEVELPACK_TARGET("xsave") inline bool system_saves_avx_registers() noexcept {
    constexpr unsigned kSseAndAvxState = 0b110; // bits of XCR0
    return reports(kOsXsave) && (_xgetbv(0) & kSseAndAvxState) == kSseAndAvxState;
}

} // namespace cpuid

inline bool has_crc32() noexcept {
    static const bool has_it = cpuid::reports(cpuid::kSse42); // asking is slow
    return has_it;
}

inline bool has_avx2() noexcept {
    if (!cpuid::system_saves_avx_registers()) return false;
    return cpuid::reports(cpuid::kAvx2) && cpuid::reports(cpuid::kBmi1) &&
           cpuid::reports(cpuid::kBmi2);
}

#endif

} // namespace levelpack::platform
