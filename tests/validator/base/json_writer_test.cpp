#include "validator/base/json_writer.hpp"

#include <catch2/catch.hpp>

#include <cmath>

namespace support {
namespace {

using namespace levelcook;

template <class T> std::string written(const T& value) {
    std::string text = JsonWriter().value(value).text();
    text.pop_back();
    return text;
}

TEST_CASE("the JSON writer gives each entry of the outer levels a line", "[json]") {
    JsonWriter json;
    {
        const auto document = json.object();
        json.member("at", levelpack::Vec3{1, -0.0F, 0.1F});
        { const auto none = json.array("none"); }
        const auto list = json.array("list");
        const auto entry = json.object();
        json.member("a,\n  b", "  c").member("big", UINT64_MAX);
    }
    CHECK(json.text() == R"({
  "at": [1, 0, 0.1],
  "none": [],
  "list": [
    {"a,\n  b": "  c", "big": 18446744073709551615}
  ]
}
)");
}

TEST_CASE("the JSON writer writes nothing that JSON lacks", "[json]") {
    CHECK(written(NAN) == "null");
    CHECK(written(HUGE_VAL) == "null");
    CHECK(written(2.0) == "2.0");
    CHECK(written(std::string("\"\\\0", 3)) == R"("\"\\\u0000")");
    CHECK(written("caf\xE9 é") == "\"caf\uFFFD é\"");
}

} // namespace
} // namespace support
