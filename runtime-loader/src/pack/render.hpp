#pragma once

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/render.hpp>
#include <levelpack/table.hpp>

namespace levelpack::detail {

/// Empty when the pack has no rendering sections.
Table<Draw> draws_of(const PackData& pack, format::Range range) noexcept;

} // namespace levelpack::detail
