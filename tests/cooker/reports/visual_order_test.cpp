#include "cooker/reports/picture/visual_order.hpp"

#include <catch2/catch.hpp>

using levelcook::picture::in_visual_order;

// The expected letters are from Unicode's charts, and their order from its bidirectional algorithm.

TEST_CASE("a name that runs from the left keeps its order, with its accents composed") {
    CHECK((in_visual_order("Cafe\u0301 12") == U"Caf\u00E9 12"));
}

TEST_CASE("Hebrew is turned round, but not its numbers or what follows it") {
    CHECK((in_visual_order("COL_\u05D0\u05D1 \u05D2_wall") == U"COL_\u05D2 \u05D1\u05D0_wall"));
    CHECK((in_visual_order("\u05D0\u05D1 12") == U"12 \u05D1\u05D0"));
}

TEST_CASE("Arabic letters take the forms that join them") {
    // Beh, yeh and teh: initial, medial and final.
    CHECK((in_visual_order("\u0628\u064A\u062A") == U"\uFE96\uFEF4\uFE91"));
    // Beh, alef and beh. An alef joins nothing after it.
    CHECK((in_visual_order("\u0628\u0627\u0628") == U"\u0628\uFE8E\uFE91"));
}

TEST_CASE("brackets in a run from the right still face what they hold") {
    CHECK((in_visual_order("\u05D0 (\u05D1\u05D2) 3") == U"3 (\u05D2\u05D1) \u05D0"));
    CHECK((in_visual_order("\u05D0 (\u05D1\u05D2)") == U"(\u05D2\u05D1) \u05D0"));
    CHECK((in_visual_order("(\u05D1\u05D2)") == U"(\u05D2\u05D1)"));
}

TEST_CASE("a lam and an alef are one shape") {
    CHECK((in_visual_order("\u0644\u0627") == U"\uFEFB"));
    // Seen, lam, alef and meem: the ligature is in its final form.
    CHECK((in_visual_order("\u0633\u0644\u0627\u0645") == U"\u0645\uFEFC\uFEB3"));
}
