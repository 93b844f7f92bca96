#pragma once

#include "runtime-loader/src/pack/pack_data.hpp"

namespace levelpack::detail {

/// Empty when the pack has no rendering sections.
Table<Draw> draws_of(const PackData& pack, format::Range range) noexcept;

} // namespace levelpack::detail
