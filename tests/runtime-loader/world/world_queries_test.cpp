#include "runtime-loader/format/geometry.hpp"
#include "tests/runtime-loader/collision/each_kernel.hpp"
#include "tests/runtime-loader/collision/test_world.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/triangle_meshes.hpp"

#include <levelpack/world.hpp>

#include <catch2/catch.hpp>

#include <array>
#include <list>

namespace support {
namespace {

using namespace levelpack;

Matrix random_pose(Random& random, float reach) {
    Vec3 scale{random.between(0.5F, 2), random.between(0.5F, 2), random.between(0.5F, 2)};
    if (random.below(4) == 0) scale.x = -scale.x;
    const Vec3 position = random.point(reach);
    return scene_matrix(position, random.point(180), scale).as<float>().as<double>();
}

/// A world, and beside it a plain list of what should be in it.
class Rehearsal {
public:
    explicit Rehearsal(Random& random) : random_(random) {
        TestWorld level;
        std::vector<Thing> things{{.mesh = loose_triangles(random, 40, 8, 2), .mask = 1}};
        level.add_collider(things[0].mesh);
        for (int body = 0; body < kOfEachKind; ++body) {
            things.push_back({.mesh = loose_triangles(random, 20, 1, 1),
                              .pose = random_pose(random, 8),
                              .mask = 2});
            level.add_collider(things.back().mesh, things.back().pose, 2);
            level.mark_last_collider(things.back().pose);
        }
        const TestWorld::Prop prop = level.add_prop(loose_triangles(random, 6, 1, 1));
        for (int instance = 0; instance < kOfEachKind; ++instance) {
            things.push_back({.mesh = prop.mesh, .pose = random_pose(random, 8), .mask = 4});
            level.add_instance(prop, things.back().pose, 4);
        }

        const auto pack = level.shared_pack();
        add_pack(pack, things, {});
        add_pack(pack, things, random_pose(random, 5));
    }

    World world;

    void change_something() {
        Thing& thing = *std::next(things_.begin(), random_.below(static_cast<int>(things_.size())));
        const int choice = random_.below(8);
        if (thing.body == BodyId::none) {
            move_pack(thing.pack, thing.pose);
        } else if (choice == 0) {
            thing.is_on = !thing.is_on;
            REQUIRE(world.set_enabled(thing.body, thing.is_on));
        } else if (choice == 1) {
            const Box box{random_.point(8), {0.5F, 0.5F, 0.5F}};
            things_.push_back({.mesh = cube_mesh(),
                               .pose = translation(box.center.as<double>()),
                               .mask = 3,
                               .body = world.add_box(box, {.mask = 3})});
        } else if (choice == 2 && thing.pack == PackId::none) {
            const BodyId body = thing.body;
            REQUIRE(world.remove(body));
            things_.remove_if([&](const Thing& each) { return each.body == body; });
        } else {
            const bool is_a_nudge = choice > 5;
            thing.pose = is_a_nudge ? translation(random_.point(0.3F).as<double>()) * thing.pose
                                    : random_pose(random_, 8);
            REQUIRE(world.set_transform(thing.body, thing.pose.as<float>()));
        }
    }

    [[nodiscard]] std::vector<brute_force::Solid> solids(BodyId only = BodyId::none) const {
        std::vector<brute_force::Solid> all;
        for (const Thing& thing : things_) {
            if (!thing.is_on || (only != BodyId::none && thing.body != only)) continue;
            for (const Triangle& triangle : thing.mesh)
                all.push_back({placed_triangle(triangle, thing.pose), thing.mask});
        }
        return all;
    }

private:
    static constexpr int kOfEachKind = 12;

    struct Thing {
        TriangleMesh mesh{};
        Matrix pose{};
        std::uint32_t mask = 0;
        PackId pack = PackId::none;
        BodyId body = BodyId::none;
        bool is_on = true;
    };

    void add_pack(const std::shared_ptr<const Pack>& pack, std::vector<Thing> things,
                  const Matrix& place) {
        const PackId id = world.add(pack, place.as<float>());
        for (std::size_t index = 0; index < things.size(); ++index) {
            Thing& thing = things[index];
            thing.pack = id;
            thing.pose = place * thing.pose;
            if (index > 0)
                thing.body = index <= kOfEachKind ? world.body(id, index - 1)
                                                  : world.instance(id, index - 1 - kOfEachKind);
            things_.push_back(thing);
        }
    }

    void move_pack(PackId pack, Matrix before) {
        const Matrix now = random_.below(2) == 0 ? Matrix{} : random_pose(random_, 5);
        REQUIRE(world.set_transform(pack, now.as<float>()));
        for (Thing& thing : things_)
            if (thing.pack == pack) thing.pose = now * inverse(before) * thing.pose;
    }

    Random& random_;
    std::list<Thing> things_;
};

constexpr double kWorldTolerance = 1e-3; // metres

void check_rays(const Rehearsal& rehearsal, Random& random) {
    const Collision collision = rehearsal.world.collision();
    const auto solids = rehearsal.solids();
    std::vector<Ray> rays(40);
    for (Ray& ray : rays)
        ray = {random.point(9), random.point(1), random.between(2, 30), random_mask(random)};
    std::vector<std::optional<RayHit>> batch(rays.size());
    collision.cast_rays(rays, batch);

    for (std::size_t i = 0; i < rays.size(); ++i) {
        const auto expected = brute_force::cast_ray(solids, rays[i]);
        const auto hit = collision.cast_ray(rays[i]);
        REQUIRE(hit.has_value() == expected.has_value());
        REQUIRE(batch[i].has_value() == expected.has_value());
        CHECK(collision.any_hit(rays[i]) == expected.has_value());
        if (!hit) continue;

        CHECK(hit->distance == Approx(expected->distance).margin(kWorldTolerance));
        CHECK(near(hit->normal, expected->normal, 0.01F));
        CHECK(batch[i]->distance == hit->distance);

        // The hit names the body that is there, and a triangle of it.
        const auto of_its_body = brute_force::cast_ray(rehearsal.solids(hit->body), rays[i]);
        CHECK(of_its_body.value_or(brute_force::Hit{}).distance == expected->distance);
        const Triangle corners = collision.triangles(*hit).at(hit->triangle);
        CHECK(brute_force::point_distance(hit->point.as<double>(), placed_triangle(corners, {})) <
              kWorldTolerance);
    }
}

void check_shapes(const Rehearsal& rehearsal, Random& random) {
    const Collision collision = rehearsal.world.collision();
    const auto solids = rehearsal.solids();
    const std::uint32_t mask = random_mask(random);
    const Vec3 start = random.point(8);
    Capsule capsule{start, start + random.point(1), random.between(0.2F, 1)};

    const double to_nearest = brute_force::capsule_gap(solids, {start, start, 0}, mask);
    if (std::isfinite(to_nearest))
        CHECK(collision.closest_point(start, kUnlimited, mask).value().distance ==
              Approx(to_nearest).margin(kWorldTolerance));

    std::array<Contact, 4> contacts;
    const Box box{start, absolute(random.point(1.5F))};
    CHECK((collision.overlap_box(box, contacts) > 0) == brute_force::box_meets_any(box, solids));

    const double gap = brute_force::capsule_gap(solids, capsule, mask);
    if (std::abs(gap) < kWorldTolerance) return;
    CHECK((collision.overlap_capsule(capsule, contacts, mask) > 0) == (gap < 0));
    if (gap < 0) return;

    const Motion motion{normalized(random.point(1)), 6, mask};
    const auto hit = collision.sweep_capsule(capsule, motion);
    const float reach = hit ? hit->distance : motion.max_distance;
    for (const float share : {0.3F, 0.7F, 1.0F}) {
        const Vec3 moved = motion.direction * (reach * share);
        const double gap_there = brute_force::capsule_gap(
            solids, {capsule.a + moved, capsule.b + moved, capsule.radius}, mask);
        CHECK(gap_there > -kWorldTolerance);
        if (hit && share == 1) CHECK(gap_there < kWorldTolerance);
    }
}

TEST_CASE("queries on a world of randomly moved bodies agree with brute force", "[world]") {
    CAPTURE(each_kernel());
    Random random(GENERATE(1U, 2U));
    Rehearsal rehearsal(random);
    for (int round = 0; round < 12; ++round) {
        CAPTURE(round);
        check_rays(rehearsal, random);
        for (int query = 0; query < 3; ++query)
            check_shapes(rehearsal, random);
        CHECK(
            rehearsal.world.collision().triangles_in(rehearsal.world.collision().bounds()).size() ==
            rehearsal.solids().size());

        for (int change = 0; change < 40; ++change)
            rehearsal.change_something();
    }
}

TEST_CASE("no ray slips through the seam of two packs that abut", "[world]") {
    CAPTURE(each_kernel());
    constexpr float kTile = 7.3F; // metres, which no float holds exactly
    const TriangleMesh square{{{{0, 0, 0}, {kTile, 0, 0}, {kTile, kTile, 0}}},
                              {{{0, 0, 0}, {kTile, kTile, 0}, {0, kTile, 0}}}};
    TestWorld level;
    if (GENERATE(false, true)) {
        level.add_instance(level.add_prop(square), {});
    } else {
        level.add_collider(square);
    }
    const auto tile = level.shared_pack();

    Random random(3);
    int slipped = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const Vec3 position = random.point(trial % 2 == 0 ? 5 : 3000);
        const Matrix first =
            trial == 0 ? Matrix{} : scene_matrix(position, random.point(180), {1, 1, 1});
        World world;
        world.add(tile, first.as<float>());
        world.add(tile, (first * translation({2 * kTile, kTile, 0}) * turning(2, 180)).as<float>());

        for (int ray = 0; ray < 300; ++ray) {
            const Vec3d on_seam = first.point({kTile, random.between(0.1F, kTile - 0.1F), 0});
            const Vec3d above = first.direction(random.point(1).as<double>() + Vec3d{0, 0, 2});
            if (!world.collision().any_hit({(on_seam + above).as<float>(), -above.as<float>()}))
                ++slipped;
        }
    }
    CHECK(slipped == 0);
}

TEST_CASE("a capsule of the game's own answers as its exact shape does", "[world]") {
    Random random(4);
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 foot = random.point(1);
        const Capsule other{foot, trial % 10 == 0 ? foot : foot + random.point(1),
                            random.between(0.2F, 1)};
        World world;
        const Vec3 shift = random.point(5);
        const BodyId id = world.add_capsule({other.a - shift, other.b - shift, other.radius}, {},
                                            {.name = "Guard"});
        REQUIRE(world.set_transform(id, shift));
        const Collision collision = world.collision();

        const auto gap_to = [&](Vec3d point) {
            const auto from_axis = [&](double share) {
                return length(other.a.as<double>() + (other.b - other.a).as<double>() * share -
                              point);
            };
            return brute_force::least_value(from_axis) - other.radius;
        };
        const auto least_gap_along = [&](Vec3 from, Vec3 to) {
            return brute_force::least_value([&](double share) {
                return gap_to(from.as<double>() + (to - from).as<double>() * share);
            });
        };

        const Vec3 start = random.point(2.5F);
        const Vec3 direction = normalized(random.point(1) - start * 0.5F);
        const double start_gap = gap_to(start.as<double>());
        CHECK(collision.closest_point(start)->distance ==
              Approx(std::abs(start_gap)).margin(kWorldTolerance));

        const auto hit = collision.cast_ray({start, direction});
        CHECK(hit.has_value() == (least_gap_along(start, start + direction * 10) < 0));
        if (hit) {
            CHECK(gap_to(hit->point.as<double>()) == Approx(0).margin(kWorldTolerance));
            CHECK(hit->front_face == (start_gap > 0));
            CHECK((hit->object == "Guard" && hit->body == id));
        }

        const Capsule probe{start, start + random.point(1), 0.3F};
        const double gap = least_gap_along(probe.a, probe.b) - probe.radius;
        std::array<Contact, 1> contacts;
        REQUIRE(collision.overlap_capsule(probe, contacts) == (gap < 0 ? 1 : 0));
        if (gap < 0) CHECK(contacts[0].depth == Approx(-gap).margin(kWorldTolerance));

        if (const auto met = collision.sweep_capsule(probe, {direction}); met && gap > 0) {
            const Vec3 moved = direction * met->distance;
            CHECK(least_gap_along(probe.a + moved, probe.b + moved) ==
                  Approx(probe.radius).margin(kWorldTolerance));
        }

        const Box box{start, {0.4F, 0.6F, 0.8F}};
        const auto from_box = [&](double share) {
            const Vec3d outside = absolute((other.a - start).as<double>() +
                                           (other.b - other.a).as<double>() * share) -
                                  box.half_extents.as<double>();
            return length(Vec3d{std::max(outside.x, 0.0), std::max(outside.y, 0.0),
                                std::max(outside.z, 0.0)});
        };
        CHECK((collision.overlap_box(box, contacts) == 1) ==
              (brute_force::least_value(from_box) < other.radius));

        for (const Triangle& triangle : collision.triangles({.body = id}))
            if (trial < 3)
                CHECK(gap_to(triangle[1].as<double>()) == Approx(0).margin(kWorldTolerance));
    }
}

} // namespace
} // namespace support
