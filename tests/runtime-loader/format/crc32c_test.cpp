#include "runtime-loader/format/crc32c.hpp"

#include <catch2/catch.hpp>

namespace support {
namespace {

using namespace levelpack;

TEST_CASE("CRC-32C gives the values of RFC 3720", "[format]") {
    const auto crc = GENERATE(format::crc32c, format::crc32c_portable);
    const auto of = [&](const std::string& bytes) { return crc(std::as_bytes(std::span(bytes))); };
    CHECK(of(std::string(32, '\0')) == 0x8A9136AA);
    CHECK(of(std::string(32, '\xFF')) == 0x62A8AB43);
    CHECK(of("123456789") == 0xE3069283);
}

} // namespace
} // namespace support
