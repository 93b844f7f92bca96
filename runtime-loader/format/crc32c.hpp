#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace levelpack::format {

/// CRC-32C, as in RFC 3720, with the processor's instruction where there is one.
[[nodiscard]] std::uint32_t crc32c(std::span<const std::byte> bytes) noexcept;

/// The same sum without that instruction, so that a test can compare the two.
[[nodiscard]] std::uint32_t crc32c_portable(std::span<const std::byte> bytes) noexcept;

} // namespace levelpack::format
