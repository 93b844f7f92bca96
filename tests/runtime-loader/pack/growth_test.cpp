#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/sections.hpp"
#include "tests/support/exercise.hpp"
#include "tests/support/pack_bytes.hpp"
#include "tests/support/scratch.hpp"

#include <catch2/catch.hpp>

#include <map>

namespace support {
namespace {

using namespace levelpack;

/// It has every optional section of release 1. The marked pack has all the later ones.
std::string village() { return read_file(fixture("packs/format1/village.lpak")); }

format::SectionEntry& entry_named(std::string& bytes, std::string_view name) {
    const auto table = table_of(bytes);
    const auto entry = std::ranges::find(table, name, format::name_of);
    REQUIRE(entry != table.end());
    return *entry;
}

/// Which of its rendering a pack still offers.
struct Offered {
    bool draws = false;
    bool meshes = false;
    bool materials = false;
    bool textures = false;

    friend bool operator==(const Offered&, const Offered&) = default;
};

/// From "Growing the format" in docs/pack-format.md.
const std::map<std::string, Offered> kOfferedWithout{
    {"draws", {.meshes = true, .materials = true, .textures = true}},
    {"meshes", {.materials = true, .textures = true}},
    {"lods", {.materials = true, .textures = true}},
    {"mesh_data", {.materials = true, .textures = true}},
    {"materials", {.draws = true, .meshes = true, .textures = true}},
    {"textures", {.draws = true, .meshes = true, .materials = true}},
    {"texture_data", {.draws = true, .meshes = true, .materials = true}},
};

/// What is no longer offered without each of the later sections, beside what it holds itself.
const std::map<std::string, std::string> kLostWithout{
    {"player", ""},
    {"bodies", "bodies"},
    {"body_parts", "bodies"},
    {"body_trees", "bodies"},
    {"track_keys", "bodies"},
    {"marks", "marks"},
    {"mark_needs", "marks"},
    {"paths", "paths"},
    {"path_points", "paths"},
    {"model_lights", "lights"},
    {"model_cameras", "cameras"},
    {"asset_solids", ""},
    {"collider_nodes", ""},
};

/// The same, of those that the furnished pack has.
const std::map<std::string, std::string> kUnfurnishedWithout{
    {"asset_nodes", "nodes"},      {"asset_tree_nodes", ""},   {"asset_draw_nodes", ""},
    {"mesh_tangents", "tangents"}, {"strengths", "strengths"}, {"nav_agents", "agents"},
    {"nav_surfaces", "agents"},    {"nav_tiles", "agents"},    {"nav_data", "agents"},
    {"nav_links", "agents"},       {"nav_legs", "agents"},     {"nav_points", "agents"},
    {"nav_doors", "agents"},
};

/// As a later levelcook might write it: with other records, perhaps of another size.
void make_unknown(std::string& bytes, std::string_view name, bool is_renamed) {
    format::SectionEntry& entry = entry_named(bytes, name);
    if (is_renamed) {
        entry.name = {'w', 'e', 'a', 't', 'h', 'e', 'r'};
    } else {
        entry.version = 2;
    }
    std::fill_n(&bytes[entry.offset], entry.size - 1, '\xFF');
    bytes[entry.offset + --entry.size] = 0;
    if (entry.offset + entry.size + 1 == bytes.size()) bytes.pop_back();
    reseal(bytes);
}

TEST_CASE("a section for gameplay from the future is skipped, with whatever needs it", "[pack]") {
    const auto row = GENERATE(from_range(kLostWithout.begin(), kLostWithout.end()));
    CAPTURE(row.first);
    std::string bytes = read_file(marked_pack());
    make_unknown(bytes, row.first, GENERATE(false, true));

    const Pack pack = open_bytes(bytes).value();
    CHECK(pack.verify());
    CHECK(pack.bodies().empty() == (row.second == "bodies"));
    CHECK(pack.marks().empty() == (row.second == "marks"));
    CHECK(pack.paths().empty() == (row.second == "paths"));
    CHECK(pack.lights().empty() == (row.second == "lights"));
    CHECK(pack.cameras().empty() == (row.second == "cameras"));
    CHECK(exercise(pack).stayed_inside());
    CHECK_FALSE(pack.damage_seen());
}

TEST_CASE("a section for looks or paths from the future is skipped, with whatever needs it",
          "[pack]") {
    const auto row = GENERATE(from_range(kUnfurnishedWithout.begin(), kUnfurnishedWithout.end()));
    CAPTURE(row.first);
    std::string bytes = read_file(furnished_pack());
    make_unknown(bytes, row.first, GENERATE(false, true));

    const Pack pack = open_bytes(bytes).value();
    const auto has_tangents = [](const Mesh& mesh) { return mesh.layout.tangent >= 0; };
    const auto is_strong = [](const Material& material) { return material.emissive_strength > 1; };
    CHECK(pack.verify());
    CHECK(pack.assets()[0].nodes.empty() == (row.second == "nodes"));
    CHECK(std::ranges::none_of(pack.meshes(), has_tangents) == (row.second == "tangents"));
    CHECK(std::ranges::none_of(pack.materials(), is_strong) == (row.second == "strengths"));
    CHECK(pack.nav_agents().empty() == (row.second == "agents"));
    CHECK(exercise(pack).stayed_inside());
    CHECK_FALSE(pack.damage_seen());
}

TEST_CASE("every optional section has a case here", "[pack]") {
    const format::DraftSections none;
    std::size_t optional = 0;
    format::for_each_section(none, [&](const format::SectionKind& kind, const auto& /*records*/) {
        if (kind.need == format::Need::required) return;
        ++optional;
        const std::string name(kind.name);
        CHECK((kOfferedWithout.contains(name) || kLostWithout.contains(name) ||
               kUnfurnishedWithout.contains(name)));
    });
    CHECK(optional == kOfferedWithout.size() + kLostWithout.size() + kUnfurnishedWithout.size());
}

TEST_CASE("an optional section from the future is skipped, with whatever needs it", "[pack]") {
    const auto row = GENERATE(from_range(kOfferedWithout.begin(), kOfferedWithout.end()));
    const bool is_renamed = GENERATE(false, true);
    CAPTURE(row.first, is_renamed);

    std::string bytes = village();
    make_unknown(bytes, row.first, is_renamed);

    const Pack pack = open_bytes(bytes).value();
    const Result<void> verified = pack.verify();
    INFO((verified ? "" : verified.error().message()));
    CHECK(verified);
    CHECK(Offered{!pack.draws().empty(), !pack.meshes().empty(), !pack.materials().empty(),
                  !pack.textures().empty()} == row.second);
    for (const Asset& asset : pack.assets())
        CHECK(asset.draws.empty() == !row.second.draws);

    const std::string original = village();
    const Exercised seen = exercise(pack);
    CHECK(seen.stayed_inside());
    CHECK(seen.hits == exercise(open_bytes(original).value()).hits);
    CHECK_FALSE(pack.damage_seen());
}

TEST_CASE("a skipped section still has to match its checksum", "[pack]") {
    std::string bytes = village();
    format::SectionEntry& entry = entry_named(bytes, "textures");
    entry.version = 2;
    reseal(bytes);
    bytes[entry.offset] ^= 1;
    const Result<void> verified = open_bytes(bytes).value().verify();
    REQUIRE_FALSE(verified);
    CHECK_THAT(verified.error().message(), Catch::Contains("'textures' fails its checksum"));
}

TEST_CASE("a link into a section that is simply empty is still damage", "[pack]") {
    std::string bytes = village();
    format::SectionEntry& entry =
        entry_named(bytes, GENERATE("lods", "mesh_data", "materials", "textures", "texture_data"));
    std::fill_n(&bytes[entry.offset], entry.size, '\0');
    entry.size = 0;
    reseal(bytes);
    const Result<void> verified = open_bytes(bytes).value().verify();
    REQUIRE_FALSE(verified);
    CHECK_THAT(verified.error().message(), Catch::Contains("points outside its section"));
}

TEST_CASE("a required section from the future is refused by name", "[pack]") {
    std::string bytes = read_file(level_pack());
    entry_named(bytes, "zones").version = 2;
    reseal(bytes);
    const auto pack = open_bytes(bytes);
    REQUIRE_FALSE(pack);
    CHECK(pack.error().code() == ErrorCode::too_new);
    CHECK_THAT(pack.error().message(), Catch::Contains("'zones' version 2"));
}

} // namespace
} // namespace support
