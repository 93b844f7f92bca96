#include "validator/base/text_file.hpp"

#include <catch2/catch.hpp>

namespace support {
namespace {

using namespace levelcook;

/// The compiler has done the encoding; this only puts each unit's bytes in order.
template <class Unit> std::string bytes_of(const std::basic_string<Unit>& units, bool big_endian) {
    std::string bytes;
    for (const Unit unit : units) {
        for (std::size_t i = 0; i < sizeof unit; ++i) {
            const std::size_t place = big_endian ? sizeof unit - 1 - i : i;
            bytes += static_cast<char>(unit >> (8 * place));
        }
    }
    return bytes;
}

std::string decoded(std::string bytes) {
    Diagnostics out;
    return TextFile::decode("a.txt", std::move(bytes), out).text();
}

TEST_CASE("UTF-16 and UTF-32 become UTF-8, in either byte order", "[text]") {
    const bool big = GENERATE(false, true);
    const std::string expected = "{é 石 𝄞}";
    CHECK(decoded(bytes_of<char16_t>(u"\uFEFF{é 石 𝄞}", big)) == expected);
    CHECK(decoded(bytes_of<char16_t>(u"{é 石 𝄞}", big)) == expected);
    CHECK(decoded(bytes_of<char32_t>(U"\uFEFF{é 石 𝄞}", big)) == expected);

    std::u16string long_text = u"\uFEFF";
    std::string long_expected;
    for (int i = 0; i < 5000; ++i) {
        long_text += u"a𝄞";
        long_expected += "a𝄞";
    }
    CHECK(decoded(bytes_of(long_text, big)) == long_expected);
}

TEST_CASE("a unit that is no character is replaced, and the text goes on", "[text]") {
    const bool big = GENERATE(false, true);
    CHECK(decoded(bytes_of<char16_t>({0xFEFF, 'a', 0xD834, 'b', 0xDD1E, 'c', 0xD834}, big)) ==
          "a\uFFFDb\uFFFDc\uFFFD");
    CHECK(decoded(bytes_of<char32_t>({0xFEFF, 'a', 0x110000, 'b', 0xD834, 'c'}, big)) ==
          "a\uFFFDb\uFFFDc");
    CHECK(decoded(bytes_of<char16_t>(u"\uFEFFab", big) + 'c') == "ab");
}

TEST_CASE("bytes that are not UTF-8 are read as Windows-1252, with a warning at the first",
          "[text]") {
    Diagnostics out;
    const TextFile file = TextFile::decode("a.txt", "é\nd\xE9j\xE0 \x80\x9F\x81", out);
    CHECK(file.text() == "é\ndéjà €Ÿ\xC2\x81");
    const std::vector<Diagnostic> found = out.sorted();
    REQUIRE(found.size() == 1);
    CHECK(found[0].code == Code::text_encoding);
    CHECK(std::pair(found[0].where.line, found[0].where.column) == std::pair(2, 2));
}

TEST_CASE("the marks and line endings of old editors are dropped", "[text]") {
    CHECK(decoded("\xEF\xBB\xBF"
                  "a\rb\r\nc\x1A") == "a\nb\r\nc");
}

} // namespace
} // namespace support
