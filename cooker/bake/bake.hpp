#pragma once

#include "cooker/cache/store.hpp"
#include "validator/level/assembly.hpp"

namespace levelcook {

struct BakeOptions {
    bool render = true;
    unsigned threads = 1;
    const Store* store = nullptr; ///< Where trees and meshes are kept between cooks.
};

struct BakeCounts {
    std::uint32_t trees_built = 0, trees_reused = 0;
};

/// The bytes of a pack. They depend on the world and on `render`, and on nothing else.
std::string bake(const Assembly& assembly, const BakeOptions& options,
                 BakeCounts* counts = nullptr);

} // namespace levelcook
