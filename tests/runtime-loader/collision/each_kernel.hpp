#pragma once

#include "runtime-loader/src/collision/kernels.hpp"

#include <catch2/catch.hpp>

#include <string_view>

namespace support {

/// Makes the test case run once on each instruction set that this processor has. Returns its name.
inline std::string_view each_kernel() {
    using levelpack::detail::available_kernels;
    const levelpack::detail::Kernels* kernels =
        GENERATE(from_range(available_kernels().begin(), available_kernels().end()));
    levelpack::detail::use_kernels(*kernels);
    return kernels->name;
}

} // namespace support
