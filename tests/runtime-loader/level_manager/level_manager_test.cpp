// These open the frozen packs of format 1. The expected values are those that their sources were
// written with.

#include "runtime-loader/platform/files.hpp"
#include "tests/runtime-loader/collision/test_world.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/scratch.hpp"

#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <cstddef>
#include <filesystem>
#include <span>

namespace support {
namespace {

using namespace levelpack;

TEST_CASE("the ground is the floor that the feet are on", "[level]") {
    TestWorld world;
    world.add_box({-9, -9, -0.2}, {9, 9, 0});
    world.add_box({4, 4, 0}, {5, 5, 0.4});     // a crate
    world.add_box({-1, -9, 1.5}, {1, 9, 1.8}); // a beam
    const std::span<const std::byte> bytes = world.pack().bytes();
    const Scratch scratch;
    write_file(scratch / "beam.lpak", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});

    LevelManager levels;
    REQUIRE(levels.load_level(scratch / "beam.lpak"));
    const auto floor_under = [&](float feet) {
        return levels.ground({0, 0, feet}).value().point.z;
    };
    CHECK(floor_under(0) == Approx(0).margin(1e-6));
    CHECK(floor_under(0.7F) == Approx(0).margin(1e-6));
    for (const float sunk : {-0.1F, -0.19F, -0.22F, -0.5F})
        CHECK(floor_under(sunk) == Approx(0).margin(1e-6));
    CHECK(levels.ground({4.5F, 4.5F, 0.1F}).value().point.z == Approx(0.4));
    CHECK(floor_under(1.8F) == Approx(1.8));
}

TEST_CASE("a level of format 1 gives its answers", "[level]") {
    const OpenMode mode = GENERATE(OpenMode::map, OpenMode::copy);
    LevelManager levels(fixture("packs"), mode);
    REQUIRE(levels.load_level("format1/courtyard/"));
    CHECK(levels.current_level()->verify());

    SECTION("its spawn") {
        CHECK(near(levels.get_spawn_point()->position_with_offset, {-3, 0, 0.5F}));
        CHECK(near(levels.get_spawn_point()->facing, {1, 0, 0}));
        CHECK(levels.get_spawn_offset() == Vec3{0, 0, 0.5F});
    }

    SECTION("its ground") {
        CHECK(levels.ground({-3, 0, 0})->surface == "grass");
        CHECK(levels.ground({-3, 0, 0})->zone.empty());
        CHECK(levels.ground({5, 5, 0})->zone_data["dialog"].as_string() == "DT0");
        CHECK_FALSE(levels.ground({-3, 0, 2.1F}));
    }

    SECTION("its zones") {
        CHECK(levels.zones_at({-4.1F, 5, 1}).at(0).data["reverb"].as_string() == "cave");

        // This would be inside the box if it were not turned.
        CHECK(levels.zones_at({-6, 6.1F, 1}).empty());
    }

    SECTION("its props") {
        const auto crate = levels.collision().cast_ray({{7, -5, 10}, {0, 0, -2}});
        REQUIRE(crate);
        CHECK(crate->object == "INST_crate.001");
        CHECK(crate->surface == "wood");
        CHECK(crate->collider == -1);
        CHECK(crate->distance == Approx(7));
        CHECK(levels.get_asset("crate")->transforms.size() == 2);

        const Draw oak = levels.get_asset("tree_oak")->draws[0];
        CHECK(levels.current_level()->meshes()[oak.mesh].lods.size() == 3);
        CHECK_FALSE(levels.get_asset("bush"));
    }

    SECTION("its nodes") {
        CHECK(levels.find_nodes("Patrol").size() == 2);
        CHECK(levels.find_node("Patrol.001")->properties["wait"].as_integer() == 2);
    }

    SECTION("its gate, which a mask or a filter lets a ray through") {
        const Collision collision = levels.collision();
        const Ray south{.origin = {1, 0, 1}, .direction = {0, -1, 0}};
        const auto gate = collision.cast_ray(south);
        REQUIRE(gate);
        CHECK(gate->object == "COL_Gate");
        CHECK(collision.triangles(*gate).size() == 12);

        Ray masked = south;
        masked.mask = levels.collision_mask();
        CHECK(masked.mask == 2);
        CHECK(collision.cast_ray(masked)->distance == Approx(10));

        const auto all_but_gate = [&](ObjectId id) { return id != ObjectId(*gate); };
        CHECK(collision.cast_ray(south, all_but_gate)->distance == Approx(10));
    }
}

TEST_CASE("metadata has its defaults, and the game's own keys", "[level]") {
    MetadataManager metadata;
    CHECK(metadata.get_level().data.kind() == Value::Kind::object);
    CHECK_FALSE(metadata.load(scene_pack()));

    REQUIRE(metadata.load(level_pack()));
    CHECK(metadata.get_level().name == "Courtyard");
    CHECK(metadata.get_collision().node_prefix == "COL_");
    CHECK(metadata.get_dialog().enabled);
    CHECK(metadata.get_surface("grass")->footstep_volume == 0.25F);
    CHECK(metadata.get_surface("wood")->data["creaks"].as_bool());
    CHECK(metadata.get_collision_surface("COL_Wall.002") == "stone");
    CHECK_FALSE(metadata.get_collision_surface("COL_Wall.02"));
    CHECK(metadata.get_asset("crate")->scale == Vec3{1, 2, 3});

    const Value gate = metadata.get_node_metadata("Gate");
    CHECK(gate["key"].as_unsigned() == UINT64_MAX);
    CHECK(gate["tags"].items()[1].kind() == Value::Kind::null);
    CHECK(metadata.get_object_type(gate["type"].as_string())["interactive"].as_bool());

    metadata.unload();
    CHECK_FALSE(metadata.get_zone("well"));
}

TEST_CASE("a failed load keeps the level, and an unload keeps nothing", "[level]") {
    LevelManager levels;
    REQUIRE(levels.load_level(level_pack()));

    CHECK_FALSE(levels.load_level("levels/nowhere"));
    CHECK_THAT(levels.last_error(), Catch::Contains("cooked/levels/nowhere.lpak"));
    CHECK(levels.current_level_path() == level_pack());

    const auto held = levels.current_level();
    levels.unload_level();
    CHECK_FALSE(levels.get_spawn_point());
    CHECK_FALSE(levels.get_asset("crate"));
    CHECK_FALSE(levels.ground({}));
    CHECK_FALSE(levels.metadata.get_surface("grass"));
    CHECK(held->find_node("Gate"));
}

TEST_CASE("a pack under a Unicode path is replaced while a game holds it", "[level]") {
    const Scratch scratch;
    const std::filesystem::path folder = scratch / u8"niveau é 石";
    const std::filesystem::path file = folder / "cave.v2.lpak";
    write_file(file, read_file(level_pack()));

#ifdef _WIN32
    LevelManager levels(folder, OpenMode::copy); // Windows cannot replace a mapped file
#else
    LevelManager levels(folder);
#endif
    REQUIRE(levels.load_level("cave.v2"));
    CHECK_FALSE(levels.reload_if_changed());
    const auto old = levels.current_level();

    REQUIRE(platform::replace_file(file, "not a pack"));
    CHECK_FALSE(levels.reload_if_changed());
    CHECK(levels.current_level() == old);

    const std::string village = read_file(fixture("packs/format1/village.lpak"));
    REQUIRE(platform::replace_file(file, village));
    CHECK(levels.reload_if_changed());
    CHECK(levels.metadata.get_level().name == "Village");
    CHECK(old->verify());
    CHECK(Pack::open(file)->verify());
}

} // namespace
} // namespace support
