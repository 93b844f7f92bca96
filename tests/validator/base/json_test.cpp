#include "tests/support/numbers.hpp"
#include "validator/base/json.hpp"

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <bit>

namespace support {
namespace {

using namespace levelcook;

std::unique_ptr<JsonDocument> parsed(std::string text) {
    Diagnostics out;
    auto document = JsonDocument::parse({"a.json", std::move(text)}, out);
    REQUIRE(document != nullptr);
    REQUIRE(out.sorted().empty());
    return document;
}

Diagnostic refusal_of(const std::string& text, const JsonRules& rules = {}) {
    Diagnostics out;
    REQUIRE(JsonDocument::parse({"a.json", text}, out, rules) == nullptr);
    REQUIRE(out.sorted().size() == 1);
    return out.sorted()[0];
}

TEST_CASE("every JSON value knows its line, column and pointer", "[json]") {
    const auto json = parsed("{\"é\": [1,\r\n"
                             "\t{\"a/b\": {\"~\": \"text\"}}],\n"
                             "  \"last\" : null}");
    const auto place_of = [](const Location& at) {
        return std::tuple(at.line, at.column, at.pointer);
    };
    const Json& list = json->root()["é"];
    const Json& text = list.items()[1]["a/b"]["~"];
    CHECK(place_of(json->at(json->root())) == std::tuple(1, 1, ""));
    CHECK(place_of(json->at(list)) == std::tuple(1, 7, "/é"));
    CHECK(place_of(json->at(list.items()[0])) == std::tuple(1, 8, "/é/0"));
    CHECK(place_of(json->at(text)) == std::tuple(2, 16, "/é/1/a~1b/~0"));
    CHECK(place_of(json->at_key(text)) == std::tuple(2, 11, "/é/1/a~1b/~0"));
    CHECK(place_of(json->at(json->root()["last"])) == std::tuple(3, 12, "/last"));
    CHECK(json->source_of(text) == "\"text\"");
    CHECK(json->at(json->root()["absent"]).line == 0);
}

TEST_CASE("JSON numbers are exact", "[json]") {
    const auto json = parsed("[9007199254740993, -9223372036854775808, 18446744073709551615, "
                             "18446744073709551616, 1.0, 1e-400]");
    const auto items = json->root().items();
    CHECK(items[0].integer() == 9007199254740993); // a double would round it
    CHECK(items[1].integer() == INT64_MIN);
    CHECK(items[2].kind() == Json::Kind::big_unsigned);
    CHECK(items[2].bits() == UINT64_MAX);
    CHECK(items[3].number() == 0x1p64);
    CHECK(items[4].is_whole());
    CHECK(items[5].number(-1) == 0);

    // Seventeen digits name one double.
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        const double fraction = random.below(1 << 30) * 0x1p-30 + random.below(1 << 30) * 0x1p-60;
        const double number = std::ldexp(fraction, random.below(1800) - 900);
        REQUIRE(parsed(fmt::format("{:.16e}", number))->root().number() == number);
    }
}

TEST_CASE("JSON strings are unescaped as RFC 8259 says", "[json]") {
    const auto json = parsed(R"({"k\u00e9y": "\"\\\/\b\f\n\r\t\u0000\uD834\uDD1E", "": ""})");
    CHECK(json->root()["kéy"].string() == std::string("\"\\/\b\f\n\r\t") + '\0' + "𝄞");
    CHECK(json->root()[""].is_string());
}

TEST_CASE("of a repeated key the last is kept, and the loss is reported", "[json]") {
    Diagnostics out;
    const auto json =
        JsonDocument::parse({"a.json", "{\"a\": 1,\n\"b\": 2,\n\"\\u0061\": 3}"}, out);
    CHECK(json->root().keys() == std::vector<std::string>{"b", "a"});
    CHECK(json->root()["a"].integer() == 3);
    const std::vector<Diagnostic> found = out.sorted();
    REQUIRE(found.size() == 1);
    CHECK(found[0].code == Code::duplicate_key);
    CHECK(found[0].where.line == 3);
    CHECK_THAT(found[0].message, Catch::Contains("line 1"));
}

TEST_CASE("a JSON mistake is named, at its own column", "[json]") {
    const auto [text, column, cause] = GENERATE(table<std::string, int, std::string>({
        {"  ", 1, "empty"},
        {"[1, 2,]", 6, "trailing comma"},
        {R"({"a": 0,5})", 8, "decimal comma"},
        {R"({"a": 1 "b": 2})", 7, "comma is missing"},
        {R"({"a" 1})", 6, "colon"},
        {"{a: 1}", 2, "key in double quotes"},
        {"{'a': 1}", 2, "single quotes"},
        {"[“a”]", 2, "curly quote"},
        {"[1] // why", 5, "comments"},
        {"[True]", 2, "spell"},
        {"[NaN]", 2, "not-a-number"},
        {"[.5]", 2, "number this way"},
        {"[007]", 3, "number this way"},
        {"[1e999]", 2, "too large"},
        {R"(["C:\models"])", 5, "backslash"},
        {R"(["\uD834"])", 3, "surrogate"},
        {R"(["\uDD1E"])", 2, "surrogate"},
        {"[\"a\tb\"]", 4, "control character"},
        {"[\"open\n]", 2, "closing quote"},
        {"[[1]", 4, "ends before"},
        {"[1}", 3, "closes nothing"},
        {"{}}", 3, "more text"},
        {std::string("{}\0{}", 5), 3, "more text"},
    }));
    CAPTURE(text);
    const Diagnostic refusal = refusal_of(text);
    CHECK(refusal.code == Code::json_syntax);
    CHECK(refusal.where.column == column);
    CHECK_THAT(refusal.message, Catch::Contains(cause));
}

TEST_CASE("no JSON document that is cut short parses", "[json]") {
    const std::string whole = R"({"a": [1.5e3, true, null], "b\n": {"c": "\u00e9"}})";
    CHECK(parsed(whole)->value_count() == 7);
    for (std::size_t size = 0; size < whole.size(); ++size)
        CHECK(refusal_of(whole.substr(0, size)).code == Code::json_syntax);
}

TEST_CASE("JSON is refused just past its limits", "[json]") {
    const auto nested = [](std::size_t depth) {
        return std::string(depth, '[') + std::string(depth, ']');
    };
    CHECK(parsed(nested(256))->value_count() == 256);
    CHECK(refusal_of(nested(257)).code == Code::limit_exceeded);

    Diagnostics out;
    CHECK(JsonDocument::parse({"", "[1, 2]"}, out, {.most_values = 3}) != nullptr);
    CHECK(refusal_of("[1, 2, 3]", {.most_values = 3}).code == Code::limit_exceeded);
}

} // namespace
} // namespace support
