#include "runtime-loader/format/text.hpp"

#include <catch2/catch.hpp>

#include <limits>

namespace support {
namespace {

using namespace levelpack;

// libc++ reads these by another way than the other libraries do.
TEST_CASE("a number is read as the compiler reads it", "[format]") {
    CHECK(text::parse_float("0.1") == 0.1F);
    CHECK(text::parse_float("+.5e1") == 5.0F);
    CHECK(text::parse_float("-7.") == -7.0F);
    CHECK(text::parse_float("-0x1.8p3") == -0x1.8p3F);
    CHECK(text::parse_float("0X1f") == 31.0F);
    CHECK(text::parse_float("1.00000017881393421514957253748434595763683319091796875001") ==
          1.00000017881393421514957253748434595763683319091796875001F);
    CHECK(text::parse_float("1.4e-45") == std::numeric_limits<float>::denorm_min());
    CHECK(text::parse_float("1e-60") == 0.0F);
    CHECK(text::parse_double("0.1") == 0.1);
    CHECK(text::parse_double("-1E300") == -1e300);
    CHECK(text::parse_double("1e-310") == 1e-310);
}

TEST_CASE("what is not wholly a finite number is refused", "[format]") {
    const char* word = GENERATE("", " 1", "1 ", "1,5", "1.5f", "1e", ".", "-", "+-1", "++1", "1-2",
                                "1.2.3", "inf", "nan", "1e999", "0x", "0x-1", "0x0x1");
    CAPTURE(word);
    CHECK_FALSE(text::parse_float(word));
    CHECK_FALSE(text::parse_double(word));
}

} // namespace
} // namespace support
