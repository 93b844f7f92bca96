#include "validator/base/spelling.hpp"
#include "validator/base/unicode.hpp"

#include <catch2/catch.hpp>

namespace support {
namespace {

using namespace levelcook;

TEST_CASE("case is folded in every alphabet, letter by letter", "[text]") {
    CHECK(fold_case("COL_Été ΑΒΓ ДОМ ՏՈՒՆ ẤȘ") == "col_été αβγ дом տուն ấș");
    CHECK(fold_case("Straße") != fold_case("STRASSE")); // Windows keeps these two files apart
    CHECK(fold_case("İzmir") != fold_case("izmir"));    // and these
    CHECK(fold_case("A\xC9"
                    "B") == "a\xC9"
                            "b");
}

TEST_CASE("a distance counts letters, however they are encoded", "[text]") {
    const auto [a, b, edits] = GENERATE(table<std::string, std::string, std::size_t>({
        {"kitten", "sitting", 3},
        {"Floor", "fLOOR", 0},
        {"Floor", "Folor", 1},
        {"", "ab", 2},
        {"Caf\u00E9", "Cafe\u0301", 0},
        {"\uD55C", "\u1112\u1161\u11AB", 0},
        {"Caf\u00E9", "Cafe", 1},
        {"石の壁", "木の壁", 1},
        {"a\xFF", "a\xFE", 1},
        {"abcdefgh", "stuvwxyz", 4},
    }));
    CAPTURE(a, b);
    CHECK(edit_distance(a, b, 3) == edits);
    CHECK(edit_distance(b, a, 3) == edits);
}

TEST_CASE("the closest name is suggested, and only if it is close", "[text]") {
    const auto closest = [](std::string_view word, std::initializer_list<std::string_view> names) {
        Closest search(word);
        for (const std::string_view name : names)
            search.consider(name);
        return search.best().value_or("none");
    };
    CHECK(closest("COL_Flor", {"COL_Door", "COL_Floor", "COL_Flour"}) == "COL_Floor");
    CHECK(closest("tree", {"rock", "bush"}) == "none");
    CHECK(closest("石壁", {"木門"}) == "none");
}

TEST_CASE("widths are a terminal's", "[text]") {
    CHECK(display_width("abc") == 3);
    CHECK(display_width("石🙂") == 4);
    CHECK(display_width("e\u0301") == 1);
}

} // namespace
} // namespace support
