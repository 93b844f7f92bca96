// glibc's float functions are up to one step off, for one argument in ten or a hundred, and
// Windows' are not. Assimp turns angles into matrices with them, so the two systems would cook
// different bytes. These take their place, in the program and in the libraries that it loads.

#include <cmath>

#ifdef __GLIBC__

namespace {

float rounded(double exact) { return static_cast<float>(exact); }

} // namespace

#pragma GCC visibility push(default)
extern "C" {

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
float sinf(float x) noexcept { return rounded(std::sin(double{x})); }
float cosf(float x) noexcept { return rounded(std::cos(double{x})); }
float tanf(float x) noexcept { return rounded(std::tan(double{x})); }
float asinf(float x) noexcept { return rounded(std::asin(double{x})); }
float acosf(float x) noexcept { return rounded(std::acos(double{x})); }
float atanf(float x) noexcept { return rounded(std::atan(double{x})); }
float atan2f(float y, float x) noexcept { return rounded(std::atan2(double{y}, double{x})); }
float powf(float x, float y) noexcept { return rounded(std::pow(double{x}, double{y})); }
float log2f(float x) noexcept { return rounded(std::log2(double{x})); }
float log10f(float x) noexcept { return rounded(std::log10(double{x})); }

void sincosf(float x, float* sine, float* cosine) noexcept {
    *sine = rounded(std::sin(double{x}));
    *cosine = rounded(std::cos(double{x}));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
}
#pragma GCC visibility pop

#endif
