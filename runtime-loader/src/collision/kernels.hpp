#pragma once

// The tree walks of kernel/, compiled once for each instruction set. They do the same arithmetic in
// the same order, without fused multiply-adds, so they give the same answers.

#include "runtime-loader/platform/processor.hpp"

#include <levelpack/collision.hpp>

#include <optional>
#include <span>
#include <string_view>

namespace levelpack::detail {

struct Scope;
class VolumeSearch;

struct Kernels {
    std::string_view name;
    std::optional<RayHit> (*cast_ray)(const Scope& scope, const Ray& ray, Filter filter);
    bool (*any_hit)(const Scope& scope, const Ray& ray, Filter filter);
    /// `hits` has room for every ray.
    void (*cast_rays)(const Scope& scope, std::span<const Ray> rays, Filter filter,
                      std::optional<RayHit>* hits);
    void (*search_volume)(VolumeSearch& search);
};

extern const Kernels portable_kernels;
#if LEVELPACK_X86_64
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
#elif LEVELPACK_ARM_64
extern const Kernels neon_kernels;
#endif

/// Those that this processor can run, the fastest last.
std::span<const Kernels* const> available_kernels() noexcept;

/// Those that queries run on: the fastest, unless others were chosen.
const Kernels& kernels() noexcept;

/// For tests and benchmarks.
void use_kernels(const Kernels& chosen) noexcept;

} // namespace levelpack::detail
