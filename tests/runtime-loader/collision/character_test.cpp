#include "runtime-loader/format/geometry.hpp"
#include "tests/runtime-loader/collision/each_kernel.hpp"
#include "tests/runtime-loader/collision/test_world.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/triangle_meshes.hpp"

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <array>
#include <span>

namespace support {

using namespace levelpack;

namespace {

constexpr Vec3 kWorldUp{0, 0, 1};

/// The default body takes one stride in each frame, under a little gravity.
MoveResult stroll(const Collision& collision, Vec3 feet, Vec3 stride, int frames) {
    const Vec3 displacement = stride - kWorldUp * 0.05F;
    MoveResult result{.feet = feet};
    for (int frame = 0; frame < frames; ++frame)
        result = move_and_slide(collision, {result.feet, displacement});
    return result;
}

/// Nine metres square, with its top at z = 0.
TestWorld floor_of_small_cubes() {
    constexpr double kSide = 0.3;
    TestWorld world;
    const TestWorld::Prop cube = world.add_prop(cube_mesh());
    for (int y = 0; y < 30; ++y) {
        for (int x = 0; x < 30; ++x) {
            const Vec3d center{kSide * x, kSide * y, -kSide / 2};
            world.add_instance(cube, translation(center) * scaling(splat(kSide)));
        }
    }
    return world;
}

void require_all_push_up(std::span<const Contact> contacts) {
    REQUIRE_FALSE(contacts.empty());
    for (const Contact& contact : contacts)
        REQUIRE(near(contact.normal, kWorldUp, 1e-3F));
}

TEST_CASE("a capsule does not catch on the inner edges of a floor", "[character]") {
    CAPTURE(each_kernel());
    TestWorld world = floor_of_small_cubes();
    const Collision collision = world.pack().collision();

    Random random(9);
    for (int i = 0; i < 200; ++i) {
        // A little in the floor, as rounding would leave it.
        const Vec3 feet{random.between(3, 6), random.between(3, 6), random.between(-2e-4F, 0)};
        const Vec3 way = normalized(Vec3{random.between(-1, 1), random.between(-1, 1), 0});
        REQUIRE_FALSE(collision.sweep_capsule(capsule_of({}, feet, kWorldUp), {way, 2}));
        REQUIRE(near(stroll(collision, feet, way * 0.1F, 20).feet, feet + way * 2, 0.01F));

        const Vec3 sunk = feet - kWorldUp * 0.05F;
        const Capsule capsule = capsule_of({}, sunk, kWorldUp);
        const Box box{.center = sunk + kWorldUp * 0.4F, .half_extents = splat(0.4F)};
        std::array<Contact, 32> room;
        require_all_push_up(std::span(room).first(collision.overlap_capsule(capsule, room)));
        require_all_push_up(std::span(room).first(collision.overlap_box(box, room)));
    }
}

TEST_CASE("the body climbs steps and slopes up to its limits, at any speed", "[character]") {
    const float stride = GENERATE(0.02F, 0.07F, 0.3F);
    CAPTURE(stride);
    TestWorld world;
    world.add_box({-9, -9, -1}, {19, 9, 0});

    const auto walk_four_metres = [&] {
        const int frames = static_cast<int>(4 / stride);
        return stroll(world.pack().collision(), {}, {stride, 0, 0}, frames).feet;
    };

    SECTION("a step") {
        const auto [height, climbs] =
            GENERATE(table<double, bool>({{0.1, true}, {0.49, true}, {0.52, false}, {0.8, false}}));
        world.add_box({2, -9, 0}, {9, 9, height});

        const double expected = climbs ? height : 0;
        CHECK(walk_four_metres().z == Approx(expected).margin(0.01));
    }

    SECTION("a slope") {
        const auto [degrees, climbs] =
            GENERATE(table<double, bool>({{20, true}, {36, true}, {38, false}, {60, false}}));
        // A slab whose top is hinged to the floor at x = 1.
        const Matrix slab = translation({5, 0, -0.5}) * scaling({10, 10, 1});
        world.add_collider(cube_mesh(), translation({1, 0, 0}) * turning(1, -degrees) * slab);

        const Vec3 end = walk_four_metres();
        CHECK((end.x > 3.5F) == climbs);
        CHECK((end.z > 0.3F) == climbs);
    }
}

TEST_CASE("the body comes to rest in a ditch, though it runs at one side", "[character]") {
    const double degrees = GENERATE(38, 44, 46, 70);
    const float metres_of_fall = GENERATE(0.003F, 0.1F, 2.0F); // in a frame
    CAPTURE(degrees, metres_of_fall);
    TestWorld world;
    const Matrix slab = translation({5, 0, -0.5}) * scaling({10, 10, 1});
    world.add_collider(cube_mesh(), turning(1, -degrees) * slab);
    world.add_collider(cube_mesh(), turning(2, 180) * turning(1, -degrees) * slab);

    const double radius = PlayerBody{}.radius;
    const double resting = radius / std::cos(degrees * kRadiansPerDegree) - radius;
    MoveResult moved{.feet = {0, 0, static_cast<float>(resting) + 0.01F}};
    for (int frame = 0; frame < 30; ++frame)
        moved = move_and_slide(world.pack().collision(),
                               {.feet = moved.feet, .displacement = {0.07F, 0, -metres_of_fall}});
    CHECK(moved.ground);
    CHECK(moved.feet.z < resting + PlayerBody{}.step);
}

TEST_CASE("the body slides along a wall, and is freed from one", "[character]") {
    constexpr int kFloorIndex = 0;
    constexpr int kWallIndex = 1;
    constexpr float kAgainstWall = 1.6F; // the body's radius short of it
    TestWorld world;
    world.add_box({-9, -9, -1}, {9, 9, 0});
    world.add_box({2, -9, 0}, {3, 9, 3});
    const Collision collision = world.pack().collision();

    const MoveResult slid = stroll(collision, {}, {0.1F, 0.1F, 0}, 50);
    CHECK(near(slid.feet, {kAgainstWall, 5, 0}, 0.02F));
    REQUIRE(slid.wall);
    CHECK(slid.wall->collider == kWallIndex);
    REQUIRE(slid.ground);
    CHECK(slid.ground->collider == kFloorIndex);

    const Vec3 in_wall_and_floor{1.8F, 0, -0.1F};
    const MoveResult freed = stroll(collision, in_wall_and_floor, {}, 1);
    CHECK(near(freed.feet, {kAgainstWall, 0, 0}, 0.02F));

    const MoveResult dashed = move_and_slide(collision, {.displacement = {500, 0, 0}});
    CHECK(dashed.feet.x < kAgainstWall);
}

} // namespace
} // namespace support
