#pragma once

// The tree walks, compiled once for each instruction set. They do the same arithmetic in the same
// order, without fused multiply-adds, so they give the same answers.

#include "runtime-loader/platform/processor.hpp"
#include "runtime-loader/src/collision/ray_search.hpp"

#include <span>

namespace levelpack::detail {

struct Kernels {
    std::string_view name;
    void (*cast_ray)(const PackData&, const Ray&, Filter, std::optional<RayHit>&);
    bool (*any_hit)(const PackData&, const Ray&, Filter);
    void (*cast_rays)(const PackData&, std::span<const Ray>, Filter, std::optional<RayHit>*);
    void (*search_volume)(VolumeSearch&);
};

extern const Kernels portable_kernels;
#if LEVELPACK_X86_64
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
#endif

/// Those that this processor can run, the fastest last.
std::span<const Kernels* const> available_kernels() noexcept;

const Kernels& kernels() noexcept;
/// For tests and benchmarks.
void use_kernels(const Kernels& chosen) noexcept;

} // namespace levelpack::detail
