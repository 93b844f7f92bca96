// These open the cooked fort. The expected values are those that make_fort.py builds it with.

#include "runtime-loader/format/geometry.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/scratch.hpp"

#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <future>

namespace support {
namespace {

using namespace levelpack;

std::shared_ptr<const Pack> open_for_world(const std::filesystem::path& file) {
    return std::make_shared<const Pack>(Pack::open(file).value());
}

std::optional<RayHit> seen_from_above(const World& world, float x, float y) {
    return world.collision().cast_ray({{x, y, 20}, {0, 0, -1}});
}

constexpr Ray kThroughTheGate{{0.5F, 3, 1}, {0, 1, 0}, 3};

TEST_CASE("a door leaves no wall behind, and the pack stays as it was", "[world]") {
    const auto pack = open_for_world(marked_pack());
    World world;
    const Collision collision = world.collision(); // before anything is in it
    const PackId fort = world.add(pack);
    const BodyId gate = world.find("Gate").value();

    const RayHit shut = collision.cast_ray(kThroughTheGate).value();
    CHECK((shut.object == "COL_Gate" && shut.surface == "wood"));
    CHECK((shut.pack == fort && shut.body == gate));
    CHECK(seen_from_above(world, 0, -8)->body == BodyId::none);

    SECTION("swung") {
        REQUIRE(world.set_time(gate, 1));
        CHECK_FALSE(collision.cast_ray(kThroughTheGate));
        const RayHit open = collision.cast_ray({{0, 6, 1}, {-1, 0, 0}}).value();
        CHECK(open.distance == Approx(0.92));
        CHECK((open.body == gate && open.collider == shut.collider));
    }
    SECTION("switched off") {
        REQUIRE(world.remove(gate));
        CHECK_FALSE(collision.cast_ray(kThroughTheGate));
        CHECK_FALSE(world.is_enabled(gate));
        REQUIRE(world.set_enabled(gate, true));
    }
    CHECK(pack->collision().cast_ray(kThroughTheGate));
    REQUIRE(world.reset(gate));
    CHECK(collision.cast_ray(kThroughTheGate)->distance == shut.distance);
}

TEST_CASE("what is inside a body goes with it, and can also be moved alone", "[world]") {
    World world;
    const PackId fort = world.add(open_for_world(marked_pack()), {.origin = {100, 0, 0}});
    const BodyId lift = world.find("Lift").value();
    const BodyId lamp = world.find("INST_lamp.002").value();

    REQUIRE(world.set_time(lift, 1));
    CHECK(near(world.transform(lift)->origin, {100, 18, 2}));
    CHECK(near(world.transform(lamp)->origin, {100.8F, 18.8F, 2}));
    CHECK(seen_from_above(world, 100.8F, 18.8F)->point.z == Approx(4.4));
    CHECK(seen_from_above(world, 100.8F, 18.8F)->body == lift);

    REQUIRE(world.set_transform(lamp, Vec3{99.5F, 18, 2}));
    REQUIRE(world.set_time(lift, 99));
    CHECK(seen_from_above(world, 100.8F, 18.8F)->point.z == Approx(4));
    CHECK(seen_from_above(world, 99.5F, 18)->point.z == Approx(6.4));
    CHECK(seen_from_above(world, 99.5F, 18)->body == lamp);

    REQUIRE(world.set_transform(fort, Transform{}));
    CHECK(seen_from_above(world, -0.5F, 18)->point.z == Approx(6.4));
    REQUIRE(world.set_enabled(lift, false));
    CHECK_FALSE(seen_from_above(world, -0.5F, 18));
    CHECK_FALSE(world.is_enabled(lamp));
}

TEST_CASE("a track is played once, in a loop, or there and back", "[world]") {
    const Pack pack = Pack::open(marked_pack()).value();
    const auto bodies = pack.bodies();
    const Body ferry = *std::ranges::find(bodies, "Ferry", &Body::name);
    CHECK(ferry.duration() == 3);
    CHECK(near(ferry.pose_at(-1).origin, {0, 9, 0}));
    CHECK(near(ferry.pose_at(0.75).origin, {0, 10, 0}));
    CHECK(near(ferry.pose_at(3.75).origin, {0, 13, 0}));
    CHECK(near(ferry.pose_at(3.75, Playback::loop).origin, {0, 10, 0}));
    CHECK(near(ferry.pose_at(3.75, Playback::there_and_back).origin, {0, 12, 0}));
    CHECK(near(ferry.pose_at(-0.75, Playback::there_and_back).origin, {0, 10, 0}));
    CHECK(ferry.pose_at(NAN) == ferry.rest);
}

TEST_CASE("any asset can be spawned, and keeps its materials' surfaces", "[world]") {
    World world;
    const PackId fort = world.add(open_for_world(marked_pack()));
    const BodyId chest = world.spawn(fort, "chest", Vec3{3, -3, 0}); // which nothing places

    const RayHit lid = seen_from_above(world, 3, -3).value();
    CHECK(lid.point.z == Approx(0.62));
    CHECK(
        (lid.object == "chest" && lid.surface == "iron" && lid.body == chest && lid.pack == fort));
    CHECK(world.collision().cast_ray({{0, -3, 0.2F}, {1, 0, 0}})->surface == "wood");
    CHECK(world.collision().triangles(lid).size() == 24);

    CHECK(world.spawn(fort, "dragon", Vec3{}) == BodyId::none);
    REQUIRE(world.remove(chest));
    CHECK(seen_from_above(world, 3, -3)->object == "Lawn");
}

TEST_CASE("a pack of release 1 works in a world", "[world]") {
    const auto pack = open_for_world(level_pack());
    World world;
    const PackId id = world.add(pack);
    const RayHit crate = seen_from_above(world, 7, -5).value();
    REQUIRE(crate.object == "INST_crate.001");
    CHECK(crate.distance == pack->collision().cast_ray({{7, -5, 20}, {0, 0, -1}})->distance);

    const Instance placed = pack->instances()[static_cast<std::size_t>(crate.instance)];
    REQUIRE(world.set_enabled(crate.body, false));
    CHECK(seen_from_above(world, 7, -5)->distance > crate.distance);
    world.spawn(id, "crate", placed.position, placed.rotation);
    CHECK(seen_from_above(world, 7, -5)->distance == Approx(crate.distance));
}

TEST_CASE("a world keeps its packs alive, and refuses what is stale or makes no sense", "[world]") {
    auto pack = open_for_world(marked_pack());
    const std::weak_ptr<const Pack> watcher = pack;
    World first;
    const PackId fort = first.add(std::move(pack));
    const Collision collision = first.collision();
    World world = std::move(first);
    CHECK(collision.cast_ray(kThroughTheGate));

    const BodyId gate = world.find("Gate").value();
    const BodyId chest = world.spawn(fort, "chest", Vec3{});
    CHECK_FALSE(world.set_transform(gate, Vec3{NAN, 0, 0}));
    CHECK_FALSE(world.set_transform(gate, scaling({1, 0, 1}).as<float>()));
    CHECK_FALSE(world.set_transform(gate, {}, Quat{0, 0, 0, 0}));
    CHECK(world.add(nullptr) == PackId::none);
    CHECK(world.add_box({{}, {1, 1, 0}}) == BodyId::none);
    CHECK(collision.cast_ray(kThroughTheGate));

    REQUIRE(world.remove(fort));
    CHECK(watcher.expired());
    CHECK(collision.bounds().empty());
    world.add(open_for_world(marked_pack()));
    for (const BodyId stale : {gate, chest, BodyId::none}) {
        CHECK_FALSE(world.set_enabled(stale, false));
        CHECK_FALSE(world.transform(stale));
    }
    CHECK_FALSE(world.remove(fort));
    CHECK(collision.cast_ray(kThroughTheGate));
}

TEST_CASE("many threads can ask one world", "[world][threads]") {
    World world;
    world.add(open_for_world(marked_pack()));
    world.set_time(world.find("Lift").value(), 1);
    const auto height_of_lift = [&] {
        return move_and_slide(world.collision(), {{0, 18, 5}, {0, 0, -9}}).feet.z;
    };
    auto other = std::async(std::launch::async, height_of_lift);
    CHECK(height_of_lift() == Approx(2).margin(0.01));
    CHECK(other.get() == height_of_lift());
}

TEST_CASE("a cooked scene's collision follows its nodes, through a world", "[world][scene]") {
    World world;
    SceneManager scenes;
    scenes.SetWorld(&world);
    REQUIRE(scenes.LoadScene(scene_pack()));
    const int hut = scenes.FindNode("Hut");
    const Vec3 place = scenes.GetNode(hut)->position;
    const auto hut_is_at = [&](Vec3 point) {
        const auto hit = world.collision().cast_ray({point + Vec3{0, 50, 0}, {0, -1, 0}});
        return hit && hit->object == "Hut" && hit->pack == scenes.GetWorldPack();
    };
    REQUIRE(hut_is_at(place));
    CHECK(world.collision().up() == Vec3{0, 1, 0});

    REQUIRE(scenes.Console_MoveNode(hut, 200, 1, 0));
    CHECK((hut_is_at({200, 1, 0}) && !hut_is_at(place)));
    REQUIRE(scenes.RemoveNode(hut));
    CHECK_FALSE(hut_is_at({200, 1, 0}));
    REQUIRE(scenes.Undo());
    CHECK(hut_is_at({200, 1, 0}));
    REQUIRE(scenes.Undo());
    CHECK((hut_is_at(place) && !hut_is_at({200, 1, 0})));

    scenes.GetNode(hut)->position.x = 300;
    scenes.MarkDirty();
    CHECK(hut_is_at({300, place.y, place.z}));

    scenes.SetWorld(nullptr);
    CHECK(world.packs().empty());
    scenes.SetWorld(&world);
    CHECK(hut_is_at({300, place.y, place.z}));
    scenes.Clear();
    CHECK(world.packs().empty());
}

} // namespace
} // namespace support
