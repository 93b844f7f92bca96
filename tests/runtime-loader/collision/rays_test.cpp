#include "runtime-loader/format/geometry.hpp"
#include "tests/runtime-loader/collision/each_kernel.hpp"
#include "tests/runtime-loader/collision/test_world.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/triangle_meshes.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <array>
#include <cmath>
#include <optional>
#include <vector>

namespace support {

using namespace levelpack;

namespace {

/// Half have a limit, and a fifth run along an axis, where two parts of the direction are zero.
std::vector<Ray> random_rays(Random& random, int count) {
    std::vector<Ray> rays;
    for (int i = 0; i < count; ++i) {
        Ray ray{.origin = random.point(12),
                .direction = random.point(3),
                .max_distance = i % 2 == 0 ? kUnlimited : 8,
                .mask = random_mask(random)};
        if (i % 10 == 0) ray.direction = {0, 0, -1};
        if (i % 10 == 5) ray.direction = {0, 0, 1};
        rays.push_back(ray);
    }
    return rays;
}

TEST_CASE("rays find what brute force finds", "[queries]") {
    CAPTURE(each_kernel());
    Random random(GENERATE(1U, 2U, 3U));
    const int triangles = std::array{32, 128, 512, 2048}[static_cast<std::size_t>(random.below(4))];
    TestWorld world = random_world(random, triangles);
    const Collision collision = world.pack().collision();

    const std::vector<Ray> rays = random_rays(random, 600);
    std::vector<std::optional<RayHit>> batch(rays.size());
    collision.cast_rays(rays, batch);

    for (std::size_t i = 0; i < rays.size(); ++i) {
        const Ray& ray = rays[i];
        const std::optional<brute_force::Hit> expected = brute_force::cast_ray(world.solids(), ray);
        const std::optional<RayHit> hit = collision.cast_ray(ray);
        const std::optional<RayHit>& batched = batch[i];
        REQUIRE(hit.has_value() == expected.has_value());
        REQUIRE(collision.any_hit(ray) == hit.has_value());
        REQUIRE(batched.has_value() == hit.has_value());
        if (!hit) continue;

        // A prop that is squashed flat has no outside, so the normal may point either way.
        REQUIRE(hit->distance == Approx(expected->distance).margin(1e-4));
        REQUIRE(std::abs(dot(hit->normal, expected->normal)) > 0.9999F);

        REQUIRE(batched->distance == hit->distance);
        REQUIRE(batched->triangle == hit->triangle);
        REQUIRE(ObjectId(*batched) == ObjectId(*hit));

        const Triangle named = collision.triangles(*hit).at(hit->triangle);
        REQUIRE(near(normalized(area_normal(named)), hit->normal, 1e-2F));
    }
}

TEST_CASE("a mirrored instance has outward normals", "[queries]") {
    TestWorld world;
    world.add_instance(world.add_prop(cube_mesh()), scaling({-2, 1, 3}));

    const auto hit = world.pack().collision().cast_ray({{5, 0.1F, 0.2F}, {-1, 0, 0}});
    REQUIRE(hit);
    CHECK(hit->front_face);
    CHECK(hit->normal == Vec3{1, 0, 0});
    CHECK(hit->distance == 4);
}

TEST_CASE("equal hits go to the lowest id", "[queries]") {
    CAPTURE(each_kernel());
    TestWorld world;
    world.add_instance(world.add_prop(cube_mesh()), {});
    for (int i = 0; i < 40; ++i)
        world.add_collider(cube_mesh());

    const auto hit = world.pack().collision().cast_ray({{0.1F, 0.2F, 5}, {0, 0, -1}});
    REQUIRE(hit);
    CHECK(hit->collider == 0);
}

TEST_CASE("a query that makes no sense finds nothing", "[queries]") {
    CAPTURE(each_kernel());
    Random random(8);
    TestWorld world = random_world(random, 200);
    const Pack& pack = world.pack();
    const Collision collision = pack.collision();

    const std::vector<Ray> rays{{.origin = {NAN, 0, 0}, .direction = {1, 0, 0}},
                                {.direction = {0, 0, 0}},
                                {.direction = {kUnlimited, 0, 0}},
                                {.direction = {1, 0, 0}, .max_distance = NAN}};
    std::vector<std::optional<RayHit>> batch(rays.size());
    collision.cast_rays(rays, batch);

    for (std::size_t i = 0; i < rays.size(); ++i) {
        CAPTURE(i);
        const Ray& ray = rays[i];
        CHECK_FALSE(batch[i]);
        CHECK_FALSE(collision.cast_ray(ray));
        CHECK_FALSE(collision.sweep_sphere({ray.origin, 1}, {ray.direction, ray.max_distance}));
    }
    CHECK_FALSE(pack.damage_seen());
}

} // namespace
} // namespace support
