#include "runtime-loader/format/geometry.hpp"
#include "tests/runtime-loader/collision/each_kernel.hpp"
#include "tests/runtime-loader/collision/test_world.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/triangle_meshes.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace support {

using namespace levelpack;

namespace {

/// A capsule in a world, as far as a mask lets it see.
struct CapsuleCase {
    const TestWorld& world;
    Capsule capsule;
    std::uint32_t mask = 0;

    /// By brute force, and negative when it overlaps something.
    [[nodiscard]] double gap_after(Vec3 moved) const {
        const Capsule there{capsule.a + moved, capsule.b + moved, capsule.radius};
        return brute_force::capsule_gap(world.solids(), there, mask);
    }
};

void require_closest_point(const Collision& collision, const TestWorld& world, Vec3 point,
                           std::uint32_t mask) {
    const double expected = brute_force::capsule_gap(world.solids(), {point, point, 0}, mask);
    const std::optional<ClosestPoint> closest = collision.closest_point(point, kUnlimited, mask);
    REQUIRE(closest);
    REQUIRE(closest->distance == Approx(expected).margin(1e-4));
}

/// Returns whether it overlaps anything.
bool require_capsule_overlap(const Collision& collision, const CapsuleCase& shape) {
    const double gap = shape.gap_after({});
    std::array<Contact, 4> contacts;
    const bool overlaps = collision.overlap_capsule(shape.capsule, contacts, shape.mask) > 0;
    REQUIRE(overlaps == (gap < 0));

    // Once the axis passes through a triangle, the gap no longer tells the depth.
    const bool axis_is_clear = gap > 1e-3 - shape.capsule.radius;
    if (overlaps && axis_is_clear) REQUIRE(contacts[0].depth == Approx(-gap).margin(1e-4));
    return overlaps;
}

void require_clear_path(const CapsuleCase& shape, Vec3 way, float distance) {
    constexpr double kShortestStride = 0.02; // metres; else the gap itself is a safe one
    float at = 0;
    while (at < distance) {
        const double gap = shape.gap_after(way * at);
        REQUIRE(gap > -1e-3);
        at += static_cast<float>(std::max(gap, kShortestStride));
    }
}

/// Returns whether it was stopped.
bool require_sweep(const Collision& collision, const CapsuleCase& shape, Vec3 way) {
    const Capsule& capsule = shape.capsule;
    const Motion motion{.direction = way, .max_distance = 6, .mask = shape.mask};
    const bool is_sphere = capsule.a == capsule.b;
    const std::optional<SweepHit> hit =
        is_sphere ? collision.sweep_sphere({capsule.a, capsule.radius}, motion)
                  : collision.sweep_capsule(capsule, motion);

    require_clear_path(shape, way, hit ? hit->distance : motion.max_distance);
    if (!hit) return false;

    // It stops where it touches, and a push against the normal goes straight in.
    constexpr float kPush = 0.01F;
    const Vec3 moved = way * hit->distance;
    REQUIRE(shape.gap_after(moved) == Approx(0).margin(1e-3));
    REQUIRE(shape.gap_after(moved - hit->normal * kPush) == Approx(-kPush).margin(1e-3));
    return true;
}

TEST_CASE("sweeps, overlaps and closest points agree with brute force", "[queries]") {
    CAPTURE(each_kernel());
    Random random(GENERATE(5U, 6U));
    TestWorld world = random_world(random, 120);
    const Collision collision = world.pack().collision();

    int overlapping = 0;
    int stopped = 0;
    for (int i = 0; i < 150; ++i) {
        const std::uint32_t mask = random_mask(random);
        const Vec3 center = random.point(9);
        const Vec3 way = normalized(random.point(1));
        const bool is_sphere = i % 3 == 0;
        const Vec3 other_end = is_sphere ? center : center + random.point(1);
        const CapsuleCase shape{world, {center, other_end, random.between(0.1F, 1.2F)}, mask};

        require_closest_point(collision, world, center, mask);
        if (require_capsule_overlap(collision, shape))
            ++overlapping;
        else if (require_sweep(collision, shape, way))
            ++stopped;
    }
    CHECK(overlapping > 15);
    CHECK(stopped > 15);
}

Box random_turned_box(Random& random) {
    const Vec3 axis = normalized(random.point(1)) * 0.6F; // with a w of 0.8, a unit quaternion
    return {.center = random.point(9),
            .half_extents = absolute(random.point(1.5F)) + splat(0.05F),
            .rotation = {axis.x, axis.y, axis.z, 0.8F}};
}

TEST_CASE("box overlaps agree with brute force, and their depth frees the box", "[queries]") {
    CAPTURE(each_kernel());
    Random random(7);
    TestWorld world = random_world(random, 120);
    const Collision collision = world.pack().collision();

    int overlapping = 0;
    for (int i = 0; i < 200; ++i) {
        const Box box = random_turned_box(random);
        std::array<Contact, 4> contacts;
        const bool overlaps = collision.overlap_box(box, contacts) > 0;
        REQUIRE(overlaps == brute_force::box_meets_any(box, world.solids()));
        if (!overlaps) continue;
        ++overlapping;

        const Contact& deepest = contacts[0];
        const Triangle touched = collision.triangles(deepest).at(deepest.triangle);
        const auto meets_after = [&](float push) {
            const Box pushed{box.center + deepest.normal * push, box.half_extents, box.rotation};
            return brute_force::box_meets(pushed, placed_triangle(touched, {}));
        };
        REQUIRE(meets_after(deepest.depth * 0.98F));
        REQUIRE_FALSE(meets_after(deepest.depth + 1e-3F));
    }
    CHECK(overlapping > 30);
}

} // namespace
} // namespace support
