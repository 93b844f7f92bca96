#include "runtime-loader/format/crc32c.hpp"

#include "runtime-loader/platform/processor.hpp"

#include <array>
#include <cstring>

#if LEVELPACK_X86_64
#include <nmmintrin.h>
#endif

namespace levelpack::format {
namespace {

// Slicing by 8: table k gives a byte's effect once k more bytes have followed it.
constexpr auto kTables = [] {
    std::array<std::array<std::uint32_t, 256>, 8> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte;
        for (int bit = 0; bit < 8; ++bit)
            crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0x82F63B78U : 0);
        tables[0][byte] = crc;
    }
    for (std::size_t k = 1; k < 8; ++k)
        for (std::size_t byte = 0; byte < 256; ++byte)
            tables[k][byte] = (tables[k - 1][byte] >> 8) ^ tables[0][tables[k - 1][byte] & 0xFF];
    return tables;
}();

std::uint64_t word_at(std::span<const std::byte> bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), sizeof word);
    return word;
}

std::uint32_t finish(std::uint32_t crc, std::span<const std::byte> rest) {
    for (const std::byte byte : rest)
        crc = (crc >> 8) ^ kTables[0][(crc ^ static_cast<std::uint32_t>(byte)) & 0xFF];
    return ~crc;
}

#if LEVELPACK_X86_64
#ifdef __GNUC__
[[gnu::target("sse4.2")]]
#endif
std::uint32_t crc32c_hardware(std::span<const std::byte> bytes) {
    std::uint64_t crc = 0xFFFFFFFF;
    for (; bytes.size() >= 8; bytes = bytes.subspan(8))
        crc = _mm_crc32_u64(crc, word_at(bytes));
    return finish(static_cast<std::uint32_t>(crc), bytes);
}
#endif

} // namespace

std::uint32_t crc32c_portable(std::span<const std::byte> bytes) noexcept {
    std::uint32_t crc = 0xFFFFFFFF;
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
        const std::uint64_t word = word_at(bytes) ^ crc;
        crc = 0;
        for (std::size_t k = 0; k < 8; ++k)
            crc ^= kTables[7 - k][(word >> (8 * k)) & 0xFF];
    }
    return finish(crc, bytes);
}

std::uint32_t crc32c(std::span<const std::byte> bytes) noexcept {
#if LEVELPACK_X86_64
    if (platform::has_crc32()) return crc32c_hardware(bytes);
#endif
    return crc32c_portable(bytes);
}

} // namespace levelpack::format
