#include "tests/support/numbers.hpp"
#include "validator/base/glob.hpp"

#include <catch2/catch.hpp>

#include <regex>

namespace support {
namespace {

using namespace levelcook;

TEST_CASE("a pattern matches paths, and all that lies in a folder that it matches", "[glob]") {
    const auto [pattern, path, matches] = GENERATE(table<std::string, std::string, bool>({
        {"levels/a", "levels/a", true},
        {"levels/a", "levels/ab", false},
        {"levels/a", "Levels/a", false},
        {"levels", "levels/a/b", true},
        {"./levels/", "levels/a", true},
        {"levels\\a", "levels/a", true},
        {"a", "levels/a", false},
        {"*.scene", "a.scene", true},
        {"*.scene", "old/a.scene", false},
        {"**.scene", "old/a.scene", true},
        {"**/a", "a", true},
        {"**/a", "x/y/a", true},
        {"**/a", "x/ya", false},
        {"a?c", "abc", true},
        {"a?c", "a/c", false},
        {"a?c", "ac", false},
        {"[ab].c", "a.c", false},
    }));
    CAPTURE(pattern, path);
    CHECK(matches_pattern(pattern, path) == matches);
}

TEST_CASE("patterns agree with the regular expressions that they stand for", "[glob]") {
    // A letter follows each wildcard, so that two never run together into another.
    const std::vector<std::pair<std::string, std::string>> pieces{
        {"a", "a"},       {"b", "b"},     {"a/", "a/"},       {"?", "[^/]"},
        {"*a", "[^/]*a"}, {"**b", ".*b"}, {"**/a", "(.*/)?a"}};
    Random random(1);
    int matched = 0;
    int missed = 0;
    for (int round = 0; round < 300; ++round) {
        std::string pattern;
        std::string expression;
        for (int left = random.below(4); left >= 0; --left) {
            const auto& piece =
                pieces[static_cast<std::size_t>(random.below(static_cast<int>(pieces.size())))];
            pattern += piece.first;
            expression += piece.second;
        }
        if (pattern.ends_with('/')) continue;
        const std::regex reference(expression + "(/.*)?");
        for (int i = 0; i < 40; ++i) {
            std::string path;
            for (int left = random.below(7); left >= 0; --left)
                path += "aab/"[random.below(4)];
            CAPTURE(pattern, path);
            const bool expected = std::regex_match(path, reference);
            REQUIRE(matches_pattern(pattern, path) == expected);
            ++(expected ? matched : missed);
        }
    }
    CHECK(matched > 1000);
    CHECK(missed > 1000);
}

TEST_CASE("a pattern of many stars gives its answer without backtracking", "[glob]") {
    std::string pattern;
    for (int i = 0; i < 50; ++i)
        pattern += "*a";
    CHECK(matches_pattern(pattern, std::string(200, 'a')));
    CHECK_FALSE(matches_pattern(pattern + "b", std::string(200, 'a')));
}

} // namespace
} // namespace support
