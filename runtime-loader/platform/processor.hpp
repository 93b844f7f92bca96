#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#define LEVELPACK_X86_64 1
#else
#define LEVELPACK_X86_64 0
#endif

#ifdef __GNUC__
#define LEVELPACK_INLINE __attribute__((always_inline)) inline
#else
#define LEVELPACK_INLINE inline
#endif

#if LEVELPACK_X86_64 && !defined(__GNUC__)
#include <intrin.h>
#endif

namespace levelpack::platform {

#if LEVELPACK_X86_64 && defined(__GNUC__)
inline bool has_crc32() noexcept { return __builtin_cpu_supports("sse4.2") != 0; }
inline bool has_avx2() noexcept {
    return __builtin_cpu_supports("avx2") != 0 && __builtin_cpu_supports("bmi") != 0 &&
           __builtin_cpu_supports("bmi2") != 0;
}
#elif LEVELPACK_X86_64
inline bool cpuid_bit(int leaf, int word, int bit) noexcept {
    int words[4];
    __cpuidex(words, leaf, 0);
    return ((words[word] >> bit) & 1) != 0;
}
inline bool has_crc32() noexcept { return cpuid_bit(1, 2, 20); }
inline bool has_avx2() noexcept {
    return cpuid_bit(1, 2, 27) && (_xgetbv(0) & 6) == 6 && cpuid_bit(7, 1, 5) && cpuid_bit(7, 1, 3);
}
#endif

} // namespace levelpack::platform
