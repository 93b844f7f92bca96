#include "runtime-loader/format/crc32c.hpp"

#include "runtime-loader/platform/processor.hpp"

#include <array>
#include <cassert>
#include <cstring>

#if LEVELPACK_X86_64
#include <nmmintrin.h>
#endif

namespace levelpack::format {
namespace {

constexpr std::uint32_t kCrcPolynomial = 0x82F63B78;         // Castagnoli's, with its bits reversed
constexpr std::uint32_t kCrcStart = 0xFFFFFFFF;              // so that leading zeros count
constexpr std::size_t kCrcWordBytes = sizeof(std::uint64_t); // taken at each step

/// The effect of each value of a byte.
using CrcTable = std::array<std::uint32_t, 256>;

constexpr std::uint32_t crc_of_byte(std::uint32_t byte) {
    std::uint32_t crc = byte;
    for (int bit = 0; bit < 8; ++bit) {
        const bool carries = (crc & 1) != 0;
        crc >>= 1;
        if (carries) crc ^= kCrcPolynomial;
    }
    return crc;
}

// Slicing by 8: table n gives a byte's effect once n more bytes have followed it.
constexpr std::array<CrcTable, kCrcWordBytes> make_crc_tables() {
    std::array<CrcTable, kCrcWordBytes> tables{};
    CrcTable& first = tables[0];
    for (std::uint32_t byte = 0; byte < first.size(); ++byte)
        first[byte] = crc_of_byte(byte);

    for (std::size_t following = 1; following < tables.size(); ++following) {
        for (std::size_t byte = 0; byte < first.size(); ++byte) {
            const std::uint32_t before = tables[following - 1][byte];
            tables[following][byte] = (before >> 8) ^ first[before & 0xFF];
        }
    }
    return tables;
}

constexpr auto kCrcTables = make_crc_tables();

std::uint64_t first_word(std::span<const std::byte> bytes) {
    assert(bytes.size() >= kCrcWordBytes);
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), kCrcWordBytes);
    return word;
}

/// Takes in the bytes that do not fill a word.
std::uint32_t finish_crc(std::uint32_t crc, std::span<const std::byte> rest) {
    for (const std::byte byte : rest) {
        const std::uint32_t mixed = crc ^ static_cast<std::uint32_t>(byte);
        crc = (crc >> 8) ^ kCrcTables[0][mixed & 0xFF];
    }
    return ~crc;
}

#if LEVELPACK_X86_64
LEVELPACK_TARGET("sse4.2")
std::uint32_t crc32c_hardware(std::span<const std::byte> bytes) {
    std::uint64_t crc = kCrcStart;
    while (bytes.size() >= kCrcWordBytes) {
        crc = _mm_crc32_u64(crc, first_word(bytes));
        bytes = bytes.subspan(kCrcWordBytes);
    }
    return finish_crc(static_cast<std::uint32_t>(crc), bytes);
}
#endif

} // namespace

std::uint32_t crc32c_portable(std::span<const std::byte> bytes) noexcept {
    std::uint32_t crc = kCrcStart;
    while (bytes.size() >= kCrcWordBytes) {
        const std::uint64_t word = first_word(bytes) ^ crc;
        crc = 0;
        for (std::size_t place = 0; place < kCrcWordBytes; ++place) {
            const std::size_t following = kCrcWordBytes - 1 - place;
            const auto byte = static_cast<std::uint8_t>(word >> (8 * place));
            crc ^= kCrcTables[following][byte];
        }
        bytes = bytes.subspan(kCrcWordBytes);
    }
    return finish_crc(crc, bytes);
}

std::uint32_t crc32c(std::span<const std::byte> bytes) noexcept {
#if LEVELPACK_X86_64
    if (platform::has_crc32()) return crc32c_hardware(bytes);
#endif
    return crc32c_portable(bytes);
}

} // namespace levelpack::format
