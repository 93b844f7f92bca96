#include "tests/support/baked_world.hpp"

namespace support {
namespace {

MoveResult stroll(const Collision& collision, Vec3 feet, Vec3 stride, int frames) {
    MoveResult now{feet, {}, {}};
    for (int frame = 0; frame < frames; ++frame)
        now = move_and_slide(collision, {now.feet, stride - Vec3{0, 0, 0.05F}});
    return now;
}

TEST_CASE("a capsule does not catch on the inner edges of a floor", "[character]") {
    CAPTURE(each_kernel());
    TestWorld test;
    const std::size_t cube = test.add_asset(make_primitive("cube"));
    for (int y = 0; y < 30; ++y)
        for (int x = 0; x < 30; ++x)
            test.add_instance(cube, translation({0.3 * x, 0.3 * y, -0.15}) * scaling(splat(0.3)));
    const Collision collision = test.pack().collision();
    Random random(9);
    for (int i = 0; i < 200; ++i) {
        const Vec3 feet{random.between(3, 6), random.between(3, 6), random.between(-2e-4F, 0)};
        const Vec3 way = normalized(Vec3{random.between(-1, 1), random.between(-1, 1), 0});
        REQUIRE_FALSE(collision.sweep_capsule(capsule_of({}, feet, {0, 0, 1}), {way, 2}));
        REQUIRE(near(stroll(collision, feet, way * 0.1F, 20).feet, feet + way * 2, 0.01F));
        std::array<Contact, 32> contacts;
        const std::size_t round = collision.overlap_capsule(
            capsule_of({}, feet - Vec3{0, 0, 0.05F}, {0, 0, 1}), contacts);
        const std::size_t square = collision.overlap_box({feet + Vec3{0, 0, 0.35F}, splat(0.4F)},
                                                         std::span(contacts).subspan(round));
        REQUIRE((round > 0 && square > 0));
        for (const Contact& contact : std::span(contacts).first(round + square))
            REQUIRE(near(contact.normal, {0, 0, 1}, 1e-3F));
    }
}

TEST_CASE("the body climbs steps and slopes up to its limits, at any speed", "[character]") {
    const float stride = GENERATE(0.02F, 0.07F, 0.3F);
    TestWorld test;
    test.add_box({-9, -9, -1}, {19, 9, 0});
    const auto end_of_walk = [&] {
        return stroll(test.pack().collision(), {}, {stride, 0, 0}, static_cast<int>(4 / stride));
    };
    SECTION("a step") {
        const auto [height, climbs] =
            GENERATE(table<double, bool>({{0.1, true}, {0.49, true}, {0.52, false}, {0.8, false}}));
        test.add_box({2, -9, 0}, {9, 9, height});
        CHECK(end_of_walk().feet.z == Approx(climbs ? height : 0).margin(0.01));
    }
    SECTION("a slope") {
        const auto [degrees, climbs] =
            GENERATE(table<double, bool>({{20, true}, {36, true}, {38, false}, {60, false}}));
        test.add_collider(make_primitive("cube"), translation({1, 0, 0}) * turning(1, -degrees) *
                                                      translation({5, 0, -0.5}) *
                                                      scaling({10, 10, 1}));
        CHECK((end_of_walk().feet.x > 3.5F) == climbs);
        CHECK((end_of_walk().feet.z > 0.3F) == climbs);
    }
}

TEST_CASE("the body slides along a wall, and is freed from one", "[character]") {
    TestWorld test;
    test.add_box({-9, -9, -1}, {9, 9, 0});
    test.add_box({2, -9, 0}, {3, 9, 3});
    const Collision collision = test.pack().collision();
    const MoveResult slid = stroll(collision, {}, {0.1F, 0.1F, 0}, 50);
    CHECK(near(slid.feet, {1.6F, 5, 0}, 0.02F));
    CHECK((slid.wall->collider == 1 && slid.ground->collider == 0));
    CHECK(near(stroll(collision, {1.8F, 0, -0.1F}, {}, 1).feet, {1.6F, 0, 0}, 0.02F));
    CHECK(move_and_slide(collision, {{}, {500, 0, 0}}).feet.x < 1.6F);
}

} // namespace
} // namespace support
