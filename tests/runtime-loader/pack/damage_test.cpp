#include "runtime-loader/format/sections.hpp"
#include "tests/support/exercise.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/pack_bytes.hpp"
#include "tests/support/scratch.hpp"

#include <levelpack/level_manager.hpp>
#include <levelpack/scene_manager.hpp>

#include <catch2/catch.hpp>

#include <algorithm>
#include <cstring>

namespace support {
namespace {

using namespace levelpack;

TEST_CASE("a sound pack reads the same, mapped or copied", "[pack]") {
    const std::filesystem::path file = GENERATE(level_pack(), scene_pack(), marked_pack());
    const Pack mapped = Pack::open(file, OpenMode::map).value();
    const Exercised seen = exercise(mapped);
    CHECK(seen == exercise(Pack::open(file, OpenMode::copy).value()));
    CHECK(seen.stayed_inside());
    CHECK_FALSE(mapped.damage_seen());

    // The tests of damage say little unless the exercise reaches the pack's contents.
    CHECK(seen.views > mapped.nodes().size());
    CHECK(seen.hits > 0);
}

TEST_CASE("verify refuses any one changed byte, and no view or query strays for it", "[pack]") {
    std::string bytes = read_file(GENERATE(level_pack(), scene_pack(), marked_pack()));
    REQUIRE(open_bytes(bytes).value().verify());
    const Exercised sound = exercise(open_bytes(bytes).value());

    Random random(1);
    std::size_t accepted = 0;
    std::size_t strayed = 0;
    std::size_t noticed = 0;
    for (char& byte : bytes) {
        const char original = byte;
        byte = static_cast<char>(byte ^ (1 + random.below(255)));
        if (const auto pack = open_bytes(bytes)) {
            const Exercised seen = exercise(*pack);
            if (!seen.stayed_inside()) ++strayed;
            if (seen != sound) ++noticed;
            if (pack->verify()) ++accepted;
        }
        byte = original;
    }
    CHECK(accepted == 0);
    CHECK(strayed == 0);
    CHECK(noticed > bytes.size() / 10); // the vertices alone are more than that
}

TEST_CASE("a pack of any other length does not open", "[pack]") {
    const std::string bytes = read_file(level_pack());
    std::size_t opened = 0;
    for (std::size_t size = 0; size < bytes.size(); ++size)
        if (Pack::open(std::as_bytes(std::span(bytes)).first(size))) ++opened;
    CHECK(opened == 0);
    CHECK_FALSE(open_bytes(bytes + '\0'));
}

TEST_CASE("damage behind right checksums harms neither manager", "[pack]") {
    constexpr int kRounds = 400;
    constexpr int kMostChangedBytes = 40;
    const std::string original =
        read_file(GENERATE(level_pack(), scene_pack(), marked_pack(), furnished_pack()));
    const auto first_section = static_cast<int>(open_bytes(original)->sections()[0].offset);
    const int section_bytes = static_cast<int>(original.size()) - first_section;
    const Scratch scratch;
    Random random(2);

    int refused = 0;
    int loaded = 0;
    for (int round = 0; round < kRounds; ++round) {
        std::string bytes = original;
        for (int i = 0; i <= round % kMostChangedBytes; ++i) {
            const int place = first_section + random.below(section_bytes);
            bytes[static_cast<std::size_t>(place)] = static_cast<char>(random.below(256));
        }
        reseal(bytes);
        write_file(scratch / "a.lpak", bytes);
        if (!open_bytes(bytes)->verify()) ++refused;

        LevelManager levels(scratch.path);
        if (levels.load_level("a")) {
            ++loaded;
            REQUIRE(exercise(*levels.current_level()).stayed_inside());
            (void)levels.ground({5, 5, 1});
            REQUIRE(levels.zones_at({-6, 5, 1}).size() <= levels.current_level()->zones().size());
        }
        SceneManager scenes;
        if (scenes.LoadScene(scratch / "a.lpak")) {
            ++loaded;
            REQUIRE(exercise(*scenes.GetPack()).stayed_inside());
            REQUIRE_FALSE(scenes.Console_ListNodes().empty());
        }
    }
    CHECK(refused > kRounds / 2);
    CHECK(loaded > kRounds / 10);
}

TEST_CASE("a query that meets damage gives no hit and sets the flag", "[pack]") {
    constexpr std::size_t kLinkToChildren = 16; // its offset in the root, which comes first
    std::string bytes = read_file(level_pack());
    for (const format::SectionEntry& entry : table_of(bytes))
        if (std::string_view(entry.name.data()) == "tree_data")
            std::memset(&bytes[entry.offset + kLinkToChildren], 0x7F, 4);

    const Pack pack = open_bytes(bytes).value();
    CHECK_FALSE(pack.damage_seen());
    CHECK_FALSE(pack.collision().cast_ray({{-3, 0, 5}, {0, 0, -1}}));
    CHECK(pack.damage_seen());
}

TEST_CASE("verify finds a bad index in each later section, behind right checksums", "[pack]") {
    const std::string_view name =
        GENERATE("bodies", "body_parts", "body_trees", "track_keys", "marks", "mark_needs", "paths",
                 "model_lights", "model_cameras", "asset_solids", "collider_nodes", "prop_surfaces",
                 "asset_nodes", "asset_tree_nodes", "asset_draw_nodes", "mesh_tangents",
                 "nav_agents", "nav_surfaces", "nav_tiles", "nav_links", "nav_legs", "nav_doors");
    CAPTURE(name);
    std::string bytes = read_file(furnished_pack());
    const auto table = table_of(bytes);
    const auto entry = std::ranges::find(table, name, format::name_of);
    REQUIRE(entry != table.end());

    // Each starts with an index, a time or a tree's root, for which this is far too large.
    constexpr std::size_t kMostSpoilt = 20; // bytes
    std::memset(&bytes[entry->offset], 0x7F, std::min<std::size_t>(entry->size, kMostSpoilt));
    reseal(bytes);
    const Pack pack = open_bytes(bytes).value();
    CHECK(exercise(pack).stayed_inside());
    CHECK_FALSE(pack.verify());
}

TEST_CASE("a misaligned span is refused", "[pack]") {
    const std::string shifted = " " + read_file(level_pack());
    const auto pack = Pack::open(std::as_bytes(std::span(shifted)).subspan(1));
    REQUIRE_FALSE(pack);
    CHECK(pack.error().code() == ErrorCode::invalid);
}

} // namespace
} // namespace support
