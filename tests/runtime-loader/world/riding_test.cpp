#include "runtime-loader/format/geometry.hpp"
#include "tests/runtime-loader/collision/test_world.hpp"
#include "tests/support/numbers.hpp"

#include <levelpack/character.hpp>
#include <levelpack/world.hpp>

#include <catch2/catch.hpp>

namespace support {
namespace {

using namespace levelpack;

/// A default player under gravity, in a world with a floor at z = 0.
struct Passenger {
    explicit Passenger(Vec3 feet) {
        TestWorld level;
        level.add_box({-50, -50, -1}, {50, 50, 0});
        level.add_box({10, -50, 0}, {10.05, 50, 9}); // a thin wall
        floor = world.add(level.shared_pack());
        last.feet = feet;
    }

    void play_frame(Vec3 stride = {}) {
        constexpr Vec3 kFall{0, 0, -0.003F}; // metres: one frame of gravity
        last = move_and_slide(
            world.collision(),
            {.feet = last.feet, .displacement = stride + kFall, .footing = last.footing});
        heading += last.turned;
    }

    World world;
    PackId floor = PackId::none;
    MoveResult last;
    float heading = 0;
};

TEST_CASE("a character rides what it stands on, at any speed", "[world][riding]") {
    const Vec3 way =
        GENERATE(Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}, Vec3{-0.6F, 0.3F, 0.5F});
    const float metres_in_a_frame = GENERATE(0.001F, 0.05F, 0.9F);
    Passenger passenger({0.3F, 0.2F, 60.1F});
    const BodyId deck = passenger.world.add_box({{0, 0, 60}, {1, 1, 0.1F}});
    passenger.play_frame();

    Vec3 travelled;
    for (int frame = 1; frame <= 50; ++frame) {
        travelled = way * (metres_in_a_frame * static_cast<float>(frame));
        passenger.world.set_transform(deck, Vec3{0, 0, 60} + travelled);
        passenger.play_frame();
        REQUIRE(passenger.last.ground);
        REQUIRE((!passenger.last.crushed && passenger.last.pushed_by == BodyId::none));
    }
    CHECK(near(passenger.last.carried, way * metres_in_a_frame, 1e-3F));

    // It stops when the deck does.
    for (int frame = 0; frame < 5; ++frame)
        passenger.play_frame();
    CHECK(near(passenger.last.feet, Vec3{0.3F, 0.2F, 60.1F} + travelled, 0.01F));
}

TEST_CASE("a character turns with what it stands on", "[world][riding]") {
    const bool is_on_the_pack = GENERATE(false, true);
    Passenger passenger({3, 0, is_on_the_pack ? 0.0F : 1.0F});
    const BodyId disc =
        passenger.world.add_box({{0, 0, is_on_the_pack ? 30.0F : 0.9F}, {4, 4, 0.1F}});
    passenger.play_frame();
    for (int degrees = 1; degrees <= 90; ++degrees) {
        if (is_on_the_pack) {
            passenger.world.set_transform(passenger.floor, turning(2, degrees).as<float>());
        } else {
            passenger.world.set_transform(
                disc, (translation({0, 0, 0.9}) * turning(2, degrees)).as<float>());
        }
        passenger.play_frame();
    }
    CHECK(near(passenger.last.feet, {0, 3, is_on_the_pack ? 0.0F : 1.0F}, 0.01F));
    CHECK(passenger.heading == Approx(90).margin(0.01));
}

TEST_CASE("a wall sweeps a rider off, and is not passed", "[world][riding]") {
    Passenger passenger({8, 0, 0.3F});
    const BodyId deck = passenger.world.add_box({{8, 0, 0.2F}, {1, 1, 0.1F}});
    for (int frame = 0; frame < 300; ++frame) {
        passenger.world.set_transform(deck, Vec3{8 + 0.05F * static_cast<float>(frame), 0, 0.2F});
        passenger.play_frame();
        REQUIRE_FALSE(passenger.last.crushed);
    }
    CHECK(near(passenger.last.feet, {9.6F, 0, 0}, 0.02F));
}

TEST_CASE("a body pushes a character before it, and crushes it against a wall", "[world][riding]") {
    const float metres_in_a_frame = GENERATE(0.01F, 0.1F, 1.5F);
    Passenger passenger({2, 0, 0});
    const BodyId ram = passenger.world.add_box({{0, 0, 2}, {0.05F, 3, 2}});
    passenger.play_frame();

    // The body's radius is 0.4 m, so it has no room once the ram's face is past x = 9.2.
    for (int frame = 1;; ++frame) {
        const float face = 0.05F + metres_in_a_frame * static_cast<float>(frame);
        CAPTURE(metres_in_a_frame, face);
        passenger.world.set_transform(ram, Vec3{face - 0.05F, 0, 2});
        passenger.play_frame();
        REQUIRE(passenger.last.feet.x < 9.7F);
        if (face < 9.19F) {
            REQUIRE(passenger.last.feet.x == Approx(std::max(2.0F, face + 0.4F)).margin(0.01));
            REQUIRE_FALSE(passenger.last.crushed);
            if (face > 1.61F) REQUIRE(passenger.last.pushed_by == ram);
        } else if (face > 9.24F) {
            CHECK(passenger.last.crushed);
            break;
        }
    }
}

TEST_CASE("a character with a way out is pushed along it", "[world][riding]") {
    const float metres_in_a_frame = GENERATE(0.015F, 0.08F, 0.2F);
    const Box kerb{{4, 0, 0.2F}, {2, 5, 0.25F}};
    const Box ramp{{2, 0, -0.1F}, {6, 5, 0.1F}, {0, -0.2588F, 0, 0.9659F}}; // of 30°
    const Box slanting_wall{{2, 0, 2}, {7, 0.1F, 2}, {0, 0, 0.5F, 0.866F}}; // at 60° to the push
    const Box obstacle = GENERATE_COPY(values({kerb, ramp, slanting_wall}));
    CAPTURE(metres_in_a_frame, obstacle.half_extents.x);

    Passenger passenger({0, 0, 0});
    passenger.world.add_box(obstacle);
    const BodyId ram = passenger.world.add_box({{-1, 0, 4}, {0.2F, 30, 4}});
    passenger.play_frame();
    float middle = -1;
    while (middle < 3) {
        middle += metres_in_a_frame;
        passenger.world.set_transform(ram, Vec3{middle, 0, 4});
        passenger.play_frame();
        REQUIRE_FALSE(passenger.last.crushed);
    }
    CHECK(passenger.last.feet.x == Approx(middle + 0.6F).margin(0.02));
}

TEST_CASE("a body that is moved twice in a frame pushes by both moves", "[world][riding]") {
    Passenger passenger({1, 0, 0});
    const BodyId paddle = passenger.world.add_box({{0, 0, 2}, {0.05F, 3, 2}});
    passenger.play_frame();
    passenger.world.set_transform(paddle, Vec3{1.5F, 0, 2});
    passenger.world.set_transform(paddle, Vec3{1.6F, 0, 2});
    passenger.play_frame();
    CHECK(passenger.last.feet.x == Approx(2.05).margin(0.01));
}

TEST_CASE("a character is crushed under a lift, and between a lift and a ceiling",
          "[world][riding]") {
    const bool rides = GENERATE(false, true);
    Passenger passenger({0, 0, rides ? 0.2F : 0.0F});
    const BodyId lift = passenger.world.add_box({{0, 0, rides ? 0.1F : 3.1F}, {2, 2, 0.1F}});
    passenger.world.add_box({{0, 0, 3.3F}, {2, 2, 0.1F}});
    passenger.play_frame();

    // It is 2 m tall, and has 3 m.
    for (int centimetres = 2; centimetres <= 106; centimetres += 2) {
        CAPTURE(rides, centimetres);
        const float moved = 0.01F * static_cast<float>(centimetres);
        passenger.world.set_transform(lift, Vec3{0, 0, rides ? 0.1F + moved : 3.1F - moved});
        passenger.play_frame();
        if (centimetres <= 100) REQUIRE_FALSE(passenger.last.crushed);
    }
    CHECK(passenger.last.crushed);
    CHECK(passenger.last.feet.z >= -0.05F);
}

TEST_CASE("a body that has stopped, or was put somewhere, pushes nothing", "[world][riding]") {
    Passenger passenger({0, 0, 0});
    const BodyId door = passenger.world.add_box({{-5, 0, 1}, {0.05F, 1, 1}});
    passenger.play_frame();
    passenger.world.set_transform(door, Vec3{5, 0, 1});
    passenger.play_frame();
    CHECK(near(passenger.last.feet, {}, 0.01F));

    passenger.world.set_transform(door, Vec3{6.5F, 0, 1});
    for (int frame = 0; frame < 100; ++frame)
        passenger.play_frame({0.1F, 0, 0});
    CHECK(passenger.last.feet.x == Approx(6.05).margin(0.01));
    CHECK(passenger.last.pushed_by == BodyId::none);
}

TEST_CASE("a player's mask says what stops it", "[world][riding]") {
    Passenger passenger({0, 0, 0});
    passenger.world.add_box({{2, 0, 1}, {0.1F, 3, 1}}, {.mask = 4});
    const auto x_after_a_walk = [&](std::uint32_t mask) {
        return move_and_slide(passenger.world.collision(),
                              {{0, 0, 0.005F}, {4, 0, 0}, {.mask = mask}})
            .feet.x;
    };
    CHECK(x_after_a_walk(1) == Approx(4));
    CHECK(x_after_a_walk(5) == Approx(1.5).margin(0.01));
}

} // namespace
} // namespace support
