#pragma once

#include <array>
#include <cstdint>

namespace levelcook {

/// A 128-bit hash. The cooker supplies the function, so that `levelpack::text` needs no library for
/// it.
using Digest = std::array<std::uint8_t, 16>;

} // namespace levelcook
