#include "runtime-loader/format/crc32c.hpp"
#include "runtime-loader/format/records.hpp"
#include "tests/support/exercise.hpp"
#include "tests/support/scratch.hpp"

#include <cstring>

namespace support {
namespace {

/// Edits the section table, and then makes every checksum right again.
template <class Edit> std::string resealed(std::string bytes, Edit edit) {
    format::Header header;
    std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof header);
    const std::span table(reinterpret_cast<format::SectionEntry*>(&bytes[sizeof header]),
                          header.section_count);
    edit(table);
    const auto raw = std::as_bytes(std::span(bytes));
    for (format::SectionEntry& entry : table)
        entry.checksum = format::crc32c(raw.subspan(entry.offset, entry.size));
    header.checksum = format::crc32c(
        raw.first(sizeof header + table.size_bytes()).subspan(format::kChecksumStart));
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

format::SectionEntry& entry_named(std::span<format::SectionEntry> table, std::string_view name) {
    return *std::ranges::find(table, name, [](const format::SectionEntry& entry) {
        return std::string_view(entry.name.data());
    });
}

TEST_CASE("CRC-32C gives the values of RFC 3720", "[format]") {
    const auto crc = GENERATE(format::crc32c, format::crc32c_portable);
    const auto of = [&](const std::string& bytes) { return crc(std::as_bytes(std::span(bytes))); };
    CHECK(of(std::string(32, '\0')) == 0x8A9136AA);
    CHECK(of(std::string(32, '\xFF')) == 0x62A8AB43);
    CHECK(of("123456789") == 0xE3069283);
}

TEST_CASE("verify refuses any one changed byte, and no query minds it", "[format]") {
    std::string bytes = read_file(GENERATE(level_pack(), scene_pack()));
    REQUIRE(open_bytes(bytes).value().verify());
    Random random(1);
    std::size_t accepted = 0;
    for (char& byte : bytes) {
        const char original =
            std::exchange(byte, static_cast<char>(byte ^ (1 + random.below(255))));
        if (const auto pack = open_bytes(bytes)) {
            exercise(*pack);
            accepted += pack->verify() ? 1 : 0;
        }
        byte = original;
    }
    CHECK(accepted == 0);
}

TEST_CASE("a pack of any other length does not open", "[format]") {
    const std::string bytes = read_file(level_pack());
    std::size_t opened = 0;
    for (std::size_t size = 0; size < bytes.size(); ++size)
        opened += Pack::open(std::as_bytes(std::span(bytes)).first(size)) ? 1 : 0;
    CHECK(opened == 0);
    CHECK_FALSE(open_bytes(bytes + '\0'));
}

TEST_CASE("damage behind right checksums harms neither manager", "[format]") {
    const bool is_level = GENERATE(true, false);
    const std::string original = read_file(is_level ? level_pack() : scene_pack());
    const Scratch scratch;
    const std::size_t first = open_bytes(original)->sections()[0].offset;
    Random random(2);
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        std::string bytes = original;
        for (int i = 0; i <= round % 40; ++i)
            bytes[first +
                  static_cast<std::size_t>(random.below(static_cast<int>(bytes.size() - first)))] =
                static_cast<char>(random.below(256));
        write_file(scratch / "a.lpak", resealed(bytes, [](auto) {}));
        LevelManager levels(scratch.path);
        SceneManager scenes;
        if (levels.load_level("a")) {
            exercise(*levels.current_level());
            (void)levels.ground({5, 5, 1});
            (void)levels.zones_at({-6, 5, 1});
        }
        if (scenes.LoadScene(scratch / "a.lpak")) (void)scenes.Console_ListNodes();
        refused += Pack::open(scratch / "a.lpak")->verify() ? 0 : 1;
    }
    CHECK(refused > 200);
}

TEST_CASE("a query that meets damage gives no hit and sets the flag", "[format]") {
    const std::string original = read_file(level_pack());
    std::string bytes = original;
    const Pack clean = open_bytes(original).value();
    for (const Section& section : clean.sections())
        if (section.name == "tree_data")
            std::memset(&bytes[section.offset + 16], 0x7F, 4); // the root's link to its children
    const Pack pack = open_bytes(bytes).value();
    CHECK_FALSE(pack.damage_seen());
    CHECK_FALSE(pack.collision().cast_ray({{-3, 0, 5}, {0, 0, -1}}));
    CHECK(pack.damage_seen());
}

TEST_CASE("the format can grow", "[format]") {
    const std::string original = read_file(level_pack());
    SECTION("an unknown optional section is skipped") {
        const std::string bytes = resealed(original, [](auto table) {
            entry_named(table, "draws").name = {'w', 'e', 'a', 't', 'h', 'e', 'r'};
        });
        const Pack pack = open_bytes(bytes).value();
        CHECK(pack.verify());
        CHECK(pack.collision().cast_ray({{-3, 0, 5}, {0, 0, -1}}));
    }
    SECTION("a newer required section is refused by name") {
        const std::string bytes =
            resealed(original, [](auto table) { entry_named(table, "zones").version = 2; });
        const auto pack = open_bytes(bytes);
        REQUIRE_FALSE(pack);
        CHECK(pack.error().code() == ErrorCode::too_new);
        CHECK_THAT(pack.error().message(), Catch::Contains("'zones' version 2"));
    }
}

TEST_CASE("a misaligned span is refused", "[format]") {
    const std::string shifted = " " + read_file(level_pack());
    CHECK(Pack::open(std::as_bytes(std::span(shifted)).subspan(1)).error().code() ==
          ErrorCode::invalid);
}

} // namespace
} // namespace support
