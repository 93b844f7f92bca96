#include "cooker/bake/bake.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/triangle_meshes.hpp"
#include "validator/base/soup.hpp"
#include "validator/level/assembly.hpp"

#include <levelpack/levelpack.hpp>
#include <levelpack/pack.hpp>

#include <catch2/catch.hpp>

#include <cmath>
#include <vector>

namespace support {

using namespace levelcook;
using namespace levelpack;

namespace {

/// For a mesh whose triangles share no vertex.
Soup soup_of_loose_triangles(const TriangleMesh& mesh) {
    Soup soup;
    for (const Triangle& triangle : mesh) {
        const auto first = static_cast<std::uint32_t>(soup.vertices.size());
        soup.triangles.push_back({first, first + 1, first + 2});
        for (const Vec3 corner : triangle) {
            soup.vertices.push_back(corner);
            soup.bounds.add(corner);
        }
    }
    return soup;
}

TEST_CASE("rays hit baked props that are mirrored or squashed flat as brute force does", "[bake]") {
    const Vec3 plain{1, 1, 1};
    const Vec3 mirrored{-2, 1, 3};
    const Vec3 squashed{2, 0, 3};
    const Vec3 mirrored_and_all_but_flat{-2, 1e-6F, 3};
    constexpr std::uint32_t kSolidMask = 1;
    constexpr std::uint32_t kFlatMask = 2;

    // One prop in all four ways, so that instances with and without the shared tree are mixed.
    Random random(1);
    const TriangleMesh prop = loose_triangles(random, 40, 1, 1);
    Assembly assembly;
    assembly.assets.push_back({.name = "prop", .collision = soup_of_loose_triangles(prop)});

    std::vector<brute_force::Solid> solids;
    const auto place = [&](Vec3 scale, std::uint32_t mask) {
        const Vec3 position = random.point(4);
        const Vec3 degrees = random.point(180);
        const Matrix transform = scene_matrix(position, degrees, scale);
        assembly.instances.push_back({.name = "prop", .transform = transform, .mask = mask});
        for (const Triangle& triangle : prop)
            solids.push_back({placed_triangle(triangle, transform), mask});
    };
    place(squashed, kFlatMask);
    place(mirrored, kSolidMask);
    place(mirrored_and_all_but_flat, kFlatMask);
    place(plain, kSolidMask);

    const std::string bytes = bake(assembly, {});
    const Pack pack = Pack::open(std::as_bytes(std::span(bytes))).value();
    REQUIRE(pack.verify());
    const Collision collision = pack.collision();

    std::vector<int> hits_of_instance(assembly.instances.size());
    for (int i = 0; i < 2000; ++i) {
        const Vec3 origin = random.point(12);
        const Vec3 target = random.point(5);
        const std::uint32_t mask = i % 2 == 0 ? kSolidMask : kFlatMask;
        const Ray ray{.origin = origin, .direction = target - origin, .mask = mask};

        const std::optional<brute_force::Hit> expected = brute_force::cast_ray(solids, ray);
        const std::optional<RayHit> hit = collision.cast_ray(ray);
        REQUIRE(hit.has_value() == expected.has_value());
        if (!hit) continue;
        ++hits_of_instance.at(static_cast<std::size_t>(hit->instance));

        // A flat prop has no outside, so its normals may point either way.
        const float agreement = dot(hit->normal, expected->normal);
        REQUIRE(hit->distance == Approx(expected->distance).margin(1e-4));
        REQUIRE((mask == kFlatMask ? std::abs(agreement) : agreement) > 0.9999F);

        const Triangle named = collision.triangles(*hit).at(hit->triangle);
        REQUIRE(near(normalized(area_normal(named)), hit->normal, 1e-2F));
    }

    for (const int hits : hits_of_instance)
        CHECK(hits > 10);
}

} // namespace
} // namespace support
