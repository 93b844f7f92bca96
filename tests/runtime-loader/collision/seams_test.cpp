#include "runtime-loader/format/geometry.hpp"
#include "tests/runtime-loader/collision/each_kernel.hpp"
#include "tests/runtime-loader/collision/test_world.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/triangle_meshes.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <cstdint>

namespace support {

using namespace levelpack;

namespace {

/// Tiles on each side of a square floor, which lies in x and z until it is placed.
constexpr int kFloorTiles = 12;

enum class FloorPieces : std::uint8_t { one_mesh, colliders, instances };

void add_floor_as_one_mesh(TestWorld& world, const Matrix& place) {
    const auto corner = [&](double x, double z) { return place.point({x, 0, z}).as<float>(); };
    TriangleMesh floor;
    for (int z = 0; z < kFloorTiles; ++z) {
        for (int x = 0; x < kFloorTiles; ++x)
            add_quad(floor,
                     {corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)});
    }
    world.add_collider(floor);
}

/// Each tile is rounded by itself, so neighbours do not quite meet.
void add_floor_in_tiles(TestWorld& world, const Matrix& place, FloorPieces pieces) {
    const TestWorld::Prop tile = world.add_prop(tile_mesh());
    for (int z = 0; z < kFloorTiles; ++z) {
        for (int x = 0; x < kFloorTiles; ++x) {
            const Matrix at = place * translation({x + 0.5, 0, z + 0.5});
            if (pieces == FloorPieces::colliders) {
                world.add_collider(tile.mesh, at.as<float>().as<double>());
            } else {
                const double mirror = x % 2 == 0 ? 1 : -1;
                world.add_instance(tile, at * scaling({mirror, 1, 1}));
            }
        }
    }
}

/// By turns a vertex, or a point on a tile's diagonal or side. It is never on the floor's rim.
Vec3d point_on_a_seam(Random& random, int turn) {
    const bool is_vertex = turn % 3 == 0;
    const double along = is_vertex ? 0 : random.between(0, 1);
    const double x = 1 + random.below(kFloorTiles - 2);
    const double z = 1 + random.below(kFloorTiles - 2);
    switch (turn % 4) {
    case 1: return {x, 0, z + along};
    case 3: return {x + along, 0, z};
    default: return {x + along, 0, z + along};
    }
}

TEST_CASE("no ray passes through a shared edge, a vertex or a seam", "[queries]") {
    CAPTURE(each_kernel());
    const FloorPieces pieces =
        GENERATE(FloorPieces::one_mesh, FloorPieces::colliders, FloorPieces::instances);
    const bool is_far_and_tilted = GENERATE(false, true);
    CAPTURE(pieces, is_far_and_tilted);

    Matrix place = scaling({1.7, 0.3, 2.9});
    if (is_far_and_tilted)
        place = scene_matrix({731.3F, -12.7F, 2040.9F}, {12, 33, 7}, {1, 1, 1}) * place;

    TestWorld world;
    if (pieces == FloorPieces::one_mesh)
        add_floor_as_one_mesh(world, place);
    else
        add_floor_in_tiles(world, place, pieces);
    const Collision collision = world.pack().collision();

    Random random(4);
    int leaks = 0;
    for (int i = 0; i < 30'000; ++i) {
        const Vec3d on_seam = point_on_a_seam(random, i);
        const Vec3d above{random.between(-9, 9), random.between(4, 60), random.between(-9, 9)};
        const Vec3 target = place.point(on_seam).as<float>();

        const bool is_straight_down = i % 7 == 0;
        const Vec3 origin =
            is_straight_down ? target + Vec3{0, 5, 0} : place.point(on_seam + above).as<float>();
        if (!collision.cast_ray({origin, target - origin})) ++leaks;
    }
    CHECK(leaks == 0);
}

} // namespace
} // namespace support
