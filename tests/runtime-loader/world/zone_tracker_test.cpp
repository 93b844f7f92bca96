#include "runtime-loader/format/geometry.hpp"
#include "tests/runtime-loader/collision/test_world.hpp"
#include "tests/support/numbers.hpp"

#include <levelpack/zone_tracker.hpp>

#include <catch2/catch.hpp>

#include <string>

namespace support {
namespace {

using namespace levelpack;

/// Such as "+hall -hall".
std::string told(std::span<const ZoneEvent> events) {
    std::string words;
    for (const ZoneEvent& event : events) {
        if (!words.empty()) words += " ";
        words += event.kind == ZoneEvent::Kind::entered ? "+" : "-";
        words += event.zone.name;
    }
    return words;
}

Matrix slab_between(double west, double east) {
    return translation({(west + east) / 2, 0, 0}) * scaling({(east - west) / 2, 5, 5});
}

TEST_CASE("no thin zone is missed at any speed", "[world][zones]") {
    const float metres_in_a_frame = GENERATE(0.01F, 0.18F, 7.0F, 5000.0F);
    const bool has_body = GENERATE(false, true);
    TestWorld level;
    level.add_zone("far", slab_between(20, 20.001));
    level.add_zone("near", slab_between(10, 10.1));
    World world;
    world.add(level.shared_pack());

    ZoneTracker tracker = has_body ? ZoneTracker(PlayerBody{}) : ZoneTracker();
    std::vector<ZoneEvent> events;
    std::vector<float> places;
    tracker.teleport(world, {});
    for (int frame = 0; static_cast<float>(frame) * metres_in_a_frame < 30; ++frame) {
        const float from = static_cast<float>(frame) * metres_in_a_frame;
        for (const ZoneEvent& event : tracker.move(world, {from + metres_in_a_frame, 0, 0})) {
            events.push_back(event);
            places.push_back(from + event.share * metres_in_a_frame);
        }
    }
    REQUIRE(told(events) == "+near -near +far -far");
    const double radius = has_body ? 0.4 : 0;
    CHECK(places[0] == Approx(10 - radius).margin(1e-3));
    CHECK(places[1] == Approx(10.1 + radius).margin(1e-3));
}

TEST_CASE("the tracker agrees with polling in tiny steps", "[world][zones]") {
    const Zone::Shape shape = GENERATE(Zone::Shape::box, Zone::Shape::sphere);
    Random random(5);
    int crossings = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 size = absolute(random.point(2)) + splat(0.1F);
        const Matrix shear{.y = {random.between(-1, 1), 1, 0}};
        TestWorld level;
        level.add_zone("z", scene_matrix({}, random.point(180), size) * shear, shape);
        const auto pack = level.shared_pack();
        World world;
        world.add(pack);

        const Vec3 from = random.point(3);
        const Vec3 to = random.point(3);
        constexpr int kSteps = 2000;
        std::vector<float> inside;
        for (int step = 0; step <= kSteps; ++step) {
            const float share = static_cast<float>(step) / kSteps;
            if (pack->zones()[0].contains(from + (to - from) * share)) inside.push_back(share);
        }

        ZoneTracker tracker;
        std::optional<float> first;
        if (!tracker.teleport(world, from).empty()) first = 0;
        float last = 1;
        for (const ZoneEvent& event : tracker.move(world, to))
            (event.kind == ZoneEvent::Kind::entered ? first.emplace() : last) = event.share;

        CAPTURE(trial);
        CHECK(tracker.inside().empty() != pack->zones()[0].contains(to));
        if (inside.empty()) {
            CHECK((!first || last - *first < 1.0F / kSteps));
            continue;
        }
        ++crossings;
        CHECK(first.value_or(-1) == Approx(inside.front()).margin(1.1 / kSteps));
        CHECK(last == Approx(inside.back()).margin(1.1 / kSteps));
    }
    CHECK(crossings > 30);
}

TEST_CASE("the volumes of one name are one zone", "[world][zones]") {
    TestWorld level;
    level.add_zone("cave", slab_between(1, 2));
    level.add_zone("cave", slab_between(2, 3));
    level.add_zone("cave", slab_between(5, 6));
    level.add_zone("attic", slab_between(8, 9));
    World world;
    world.add(level.shared_pack());

    ZoneTracker tracker;
    CHECK(told(tracker.move(world, {0, 0, 0})).empty());
    CHECK(told(tracker.move(world, {1.5F, 0, 0})) == "+cave");
    CHECK(told(tracker.move(world, {2.5F, 0, 0})).empty());
    CHECK(told(tracker.move(world, {5.5F, 0, 0})) == "-cave +cave");
    CHECK(told(tracker.teleport(world, {1.5F, 0, 0})).empty());
    CHECK(told(tracker.teleport(world, {8.5F, 0, 0})) == "-cave +attic");
    CHECK(told(tracker.move(world, {NAN, 0, 0})).empty());
    CHECK(tracker.inside().size() == 1);
}

TEST_CASE("a zone that moves, is switched off or goes with its pack is entered and left",
          "[world][zones]") {
    TestWorld level;
    level.add_zone("blade", slab_between(-0.91, -0.9));
    World world;
    const PackId pack = world.add(level.shared_pack());
    const BodyId blade = world.zone(pack, 0);

    ZoneTracker tracker;
    tracker.teleport(world, {});
    world.set_transform(blade, Vec3{0.9F, 0, 0});
    CHECK(told(tracker.move(world, {})) == "+blade -blade");
    world.set_transform(blade, Vec3{-20, 0, 0}); // as at the end of a loop
    CHECK(told(tracker.move(world, {})).empty());
    world.set_transform(blade, Vec3{});
    CHECK(told(tracker.move(world, {})) == "+blade");
    world.set_enabled(blade, false);
    CHECK(told(tracker.move(world, {})) == "-blade");
    world.set_enabled(blade, true);
    CHECK(told(tracker.move(world, {})) == "+blade");
    world.remove(pack);
    CHECK(told(tracker.move(world, {})) == "-blade");
    CHECK(told(tracker.move(world, {})).empty());
}

TEST_CASE("a tracker stays in a zone that it travels with, and goes on in another world",
          "[world][zones]") {
    TestWorld ship;
    ship.add_zone("hold", slab_between(8, 9));
    ship.add_zone("cabin", slab_between(-1, 1));
    World world;
    const PackId pack = world.add(ship.shared_pack());
    ZoneTracker tracker;
    CHECK(told(tracker.teleport(world, {})) == "+cabin");
    world.set_transform(pack, {.origin = {30, 0, 0}});
    CHECK(told(tracker.move(world, {30, 0, 0})).empty());

    TestWorld shore;
    shore.add_zone("beach", slab_between(-1, 1));
    world = World();
    world.add(shore.shared_pack());
    CHECK(told(tracker.teleport(world, {})) == "-cabin +beach");
}

} // namespace
} // namespace support
