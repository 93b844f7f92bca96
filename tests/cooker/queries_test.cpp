// Every query against a brute-force search that shares no geometry code with the runtime.

#include "tests/support/baked_world.hpp"

namespace support {
namespace {

// Loose triangles, a connected sheet, and props that are turned, stretched, mirrored or squashed
// flat.
TestWorld random_world(Random& random, int triangles) {
    TestWorld test;
    const auto soup = [&](int count, float reach, float size) {
        std::vector<Triangle> list(static_cast<std::size_t>(count));
        for (Triangle& t : list) {
            const Vec3 center = random.point(reach);
            t = {center + random.point(size), center + random.point(size),
                 center + random.point(size)};
        }
        return TestWorld::mesh_of(list);
    };
    for (std::uint32_t bit = 0; bit < 3; ++bit)
        test.add_collider(soup(triangles / 4, 10, bit == 0 ? 5 : 1.5F), {}, 1U << bit);
    test.add_collider(make_primitive("ramp"), scaling({9, 3, 7}));
    const std::size_t prop = test.add_asset(soup(triangles / 24 + 2, 1, 1));
    for (int i = 0; i < 6; ++i) {
        const Vec3 scale{random.between(0.3F, 3) * (i % 2 == 0 ? 1.0F : -1.0F),
                         i == 4 ? 0 : random.between(0.3F, 3), random.between(0.3F, 3)};
        test.add_instance(prop, scene_matrix(random.point(9), random.point(180), scale),
                          1U << (i % 3));
    }
    return test;
}

// Cramer's rule on origin + t * direction = a + u * (b - a) + v * (c - a).
double ray_distance(Vec3d origin, Vec3d direction, const Triangled& t) {
    const auto volume = [](Vec3d x, Vec3d y, Vec3d z) { return Matrix{x, y, z, {}}.determinant(); };
    const Vec3d ab = t[1] - t[0], ac = t[2] - t[0], offset = origin - t[0];
    const double whole = volume(ab, ac, -direction), u = volume(offset, ac, -direction) / whole,
                 v = volume(ab, offset, -direction) / whole;
    const double distance = volume(ab, ac, offset) / whole;
    return u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 ? distance : INFINITY;
}

// The least value of a convex function on [0, 1], by golden-section search.
template <class F> double least(F f) {
    double low = 0, high = 1;
    for (int i = 0; i < 28; ++i) {
        const double a = high - 0.618 * (high - low), b = low + 0.618 * (high - low);
        if (f(a) < f(b))
            high = b;
        else
            low = a;
    }
    return f((low + high) / 2);
}

double point_distance(Vec3d point, const Triangled& t) {
    const Vec3d normal = normalized(area_normal(t));
    double best = std::min(ray_distance(point, normal, t), ray_distance(point, -normal, t));
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d edge = t[(i + 1) % 3] - t[i];
        best = std::min(
            best,
            length(t[i] + edge * std::clamp(dot(point - t[i], edge) / dot(edge, edge), 0.0, 1.0) -
                   point));
    }
    return best;
}

double capsule_gap(const TestWorld& test, const Capsule& capsule, Vec3 moved, std::uint32_t mask) {
    const Vec3d a = (capsule.a + moved).as<double>(), b = (capsule.b + moved).as<double>();
    double best = INFINITY;
    for (const auto& solid : test.solids)
        if ((solid.mask & mask) != 0 && point_distance(a, solid.corners) - length(b - a) < best)
            best = std::min(best, least([&](double s) {
                                return point_distance(a + (b - a) * s, solid.corners);
                            }));
    return best - capsule.radius;
}

TEST_CASE("rays find what brute force finds", "[queries]") {
    CAPTURE(each_kernel());
    Random random(GENERATE(1U, 2U, 3U));
    TestWorld test = random_world(random, 8 << (2 * (1 + random.below(4))));
    const Collision collision = test.pack().collision();
    std::vector<Ray> rays(600);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        rays[i] = {random.point(12), random.point(3), i % 2 == 0 ? kUnlimited : 8,
                   static_cast<std::uint32_t>(1 + random.below(7))};
        if (i % 5 == 0) rays[i].direction = {0, 0, i % 10 == 0 ? -1.0F : 1.0F};
    }
    std::vector<std::optional<RayHit>> batch(rays.size());
    collision.cast_rays(rays, batch);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const Ray& ray = rays[i];
        double expected = INFINITY;
        Vec3d normal;
        for (const auto& solid : test.solids) {
            const double distance = ray_distance(
                ray.origin.as<double>(), normalized(ray.direction.as<double>()), solid.corners);
            if ((solid.mask & ray.mask) == 0 || distance > ray.max_distance || distance >= expected)
                continue;
            expected = distance;
            normal = normalized(area_normal(solid.corners));
        }
        const auto hit = collision.cast_ray(ray);
        REQUIRE(hit.has_value() == std::isfinite(expected));
        REQUIRE(
            (collision.any_hit(ray) == hit.has_value() && batch[i].has_value() == hit.has_value()));
        if (!hit) continue;
        REQUIRE(hit->distance == Approx(expected).margin(1e-4));
        REQUIRE(std::abs(dot(hit->normal, normal.as<float>())) > 0.9999F);
        REQUIRE((batch[i]->distance == hit->distance && batch[i]->triangle == hit->triangle &&
                 ObjectId(*batch[i]) == ObjectId(*hit)));
        const Triangle named = collision.triangles(*hit).at(hit->triangle);
        REQUIRE(near(normalized(area_normal(named)), hit->normal, 1e-2F));
    }
}

TEST_CASE("a mirrored instance has outward normals", "[queries]") {
    TestWorld test;
    test.add_instance(test.add_asset(make_primitive("cube")), scaling({-2, 1, 3}));
    const auto hit = test.pack().collision().cast_ray({{5, 0.1F, 0.2F}, {-1, 0, 0}});
    CHECK((hit->front_face && hit->normal == Vec3{1, 0, 0} && hit->distance == 4));
}

TEST_CASE("no ray passes through a shared edge, a vertex or a seam", "[queries]") {
    CAPTURE(each_kernel());
    enum class Pieces : std::uint8_t { one_mesh, colliders, instances };
    const Pieces pieces = GENERATE(Pieces::one_mesh, Pieces::colliders, Pieces::instances);
    const Matrix place =
        GENERATE(Matrix{}, scene_matrix({731.3F, -12.7F, 2040.9F}, {12, 33, 7}, {1, 1, 1})) *
        scaling({1.7, 0.3, 2.9});
    constexpr int kSide = 12;
    TestWorld test;
    const ModelMesh tile = make_primitive("plane");
    const std::size_t asset = test.add_asset(tile);
    std::vector<Triangle> sheet;
    for (int i = 0; i < kSide * kSide; ++i) {
        const int row = i / kSide;
        const Matrix at = place * translation({i % kSide + 0.5, 0, row + 0.5});
        const auto corner = [&](double x, double z) {
            return place.point({i % kSide + x, 0, row + z}).as<float>();
        };
        if (pieces == Pieces::instances)
            test.add_instance(asset, at * scaling({i % 2 == 0 ? 1.0 : -1.0, 1, 1}));
        if (pieces == Pieces::colliders) test.add_collider(tile, at.as<float>().as<double>());
        sheet.insert(sheet.end(), {{corner(0, 0), corner(0, 1), corner(1, 1)},
                                   {corner(0, 0), corner(1, 1), corner(1, 0)}});
    }
    if (pieces == Pieces::one_mesh) test.add_collider(TestWorld::mesh_of(sheet));
    const Collision collision = test.pack().collision();
    Random random(4);
    int leaks = 0;
    for (int i = 0; i < 30'000; ++i) {
        const double along = i % 3 == 0 ? 0 : random.between(0, 1);
        const Vec3d grid{1 + random.below(kSide - 2) + (i % 2 == 0 ? along : 0), 0,
                         1 + random.below(kSide - 2) + (i % 4 < 3 ? along : 0)};
        const Vec3 target = place.point(grid).as<float>();
        const Vec3 origin =
            i % 7 == 0 ? target + Vec3{0, 5, 0}
                       : place
                             .point(grid + Vec3{random.between(-9, 9), random.between(4, 60),
                                                random.between(-9, 9)}
                                               .as<double>())
                             .as<float>();
        leaks += collision.cast_ray({origin, target - origin}) ? 0 : 1;
    }
    CHECK(leaks == 0);
}

TEST_CASE("equal hits go to the lowest id", "[queries]") {
    CAPTURE(each_kernel());
    TestWorld test;
    test.add_instance(test.add_asset(make_primitive("cube")), {});
    for (int i = 0; i < 40; ++i)
        test.add_collider(make_primitive("cube"));
    CHECK(test.pack().collision().cast_ray({{0.1F, 0.2F, 5}, {0, 0, -1}})->collider == 0);
}

TEST_CASE("sweeps, overlaps and closest points agree with brute force", "[queries]") {
    CAPTURE(each_kernel());
    Random random(GENERATE(5U, 6U));
    TestWorld test = random_world(random, 120);
    const Collision collision = test.pack().collision();
    int stopped = 0, overlapping = 0;
    for (int i = 0; i < 150; ++i) {
        const auto mask = static_cast<std::uint32_t>(1 + random.below(7));
        const Vec3 center = random.point(9), way = normalized(random.point(1));
        const Capsule capsule{center, i % 3 == 0 ? center : center + random.point(1),
                              random.between(0.1F, 1.2F)};
        REQUIRE(collision.closest_point(center, kUnlimited, mask)->distance ==
                Approx(capsule_gap(test, {center, center, 0}, {}, mask)).margin(1e-4));

        const double gap = capsule_gap(test, capsule, {}, mask);
        std::array<Contact, 4> contacts;
        REQUIRE((collision.overlap_capsule(capsule, contacts, mask) > 0) == (gap < 0));
        if (gap < 0) {
            ++overlapping;
            if (gap > 1e-3 - capsule.radius)
                REQUIRE(contacts[0].depth == Approx(-gap).margin(1e-4));
            continue;
        }
        const auto hit = i % 3 == 0
                             ? collision.sweep_sphere({center, capsule.radius}, {way, 6, mask})
                             : collision.sweep_capsule(capsule, {way, 6, mask});
        const float free = hit ? hit->distance : 6;
        for (float at = 0; at < free;) { // the gap itself is a safe stride
            const double now = capsule_gap(test, capsule, way * at, mask);
            REQUIRE(now > -1e-3);
            at += static_cast<float>(std::max(now, 0.02));
        }
        if (!hit) continue;
        ++stopped;
        REQUIRE(capsule_gap(test, capsule, way * free, mask) == Approx(0).margin(1e-3));
        REQUIRE(capsule_gap(test, capsule, way * free - hit->normal * 0.01F, mask) ==
                Approx(-0.01).margin(1e-3));
    }
    CHECK((stopped > 15 && overlapping > 15));
}

// A box and a triangle meet when an edge of one passes through the other, or the triangle is wholly
// inside.
bool box_meets(const Box& box, const Triangled& t) {
    const ModelMesh cube = make_primitive("cube");
    const auto place = [&](Vec3 p) {
        return box.center.as<double>() +
               rotate(box.rotation, times(p * 2, box.half_extents).as<double>());
    };
    const auto pierces = [](const Triangled& edges, const Triangled& face) {
        return std::ranges::any_of(std::array<std::size_t, 3>{0, 1, 2}, [&](std::size_t i) {
            return ray_distance(edges[i], edges[(i + 1) % 3] - edges[i], face) <= 1;
        });
    };
    const Primitive& faces = cube.primitives[0];
    for (std::size_t i = 0; i < faces.indices.size(); i += 3) {
        const Triangled face{place(faces.positions[faces.indices[i]]),
                             place(faces.positions[faces.indices[i + 1]]),
                             place(faces.positions[faces.indices[i + 2]])};
        if (pierces(t, face) || pierces(face, t)) return true;
    }
    const Quat& q = box.rotation;
    return Bounds{-box.half_extents, box.half_extents}.contains(
        rotate({-q.x, -q.y, -q.z, q.w}, t[0].as<float>() - box.center));
}

TEST_CASE("box overlaps agree with brute force, and their depth frees the box", "[queries]") {
    CAPTURE(each_kernel());
    Random random(7);
    TestWorld test = random_world(random, 120);
    const Collision collision = test.pack().collision();
    int overlapping = 0;
    for (int i = 0; i < 200; ++i) {
        const Vec3 axis = normalized(random.point(1)) * 0.6F;
        const Box box{random.point(9),
                      absolute(random.point(1.5F)) + splat(0.05F),
                      {axis.x, axis.y, axis.z, 0.8F}};
        std::array<Contact, 4> contacts;
        const bool found = collision.overlap_box(box, contacts) > 0;
        REQUIRE(found == std::ranges::any_of(test.solids, [&](const auto& solid) {
                    return box_meets(box, solid.corners);
                }));
        if (!found) continue;
        ++overlapping;
        const Triangle t = collision.triangles(contacts[0]).at(contacts[0].triangle);
        const auto meets_after = [&](float push) {
            return box_meets(
                {box.center + contacts[0].normal * push, box.half_extents, box.rotation},
                {t[0].as<double>(), t[1].as<double>(), t[2].as<double>()});
        };
        REQUIRE(
            (meets_after(contacts[0].depth * 0.98F) && !meets_after(contacts[0].depth + 1e-3F)));
    }
    CHECK(overlapping > 30);
}

TEST_CASE("a query that makes no sense finds nothing", "[queries]") {
    CAPTURE(each_kernel());
    Random random(8);
    TestWorld test = random_world(random, 200);
    const Pack& pack = test.pack();
    const std::array<Ray, 4> rays{
        {{{NAN, 0, 0}, {1, 0, 0}}, {{}, {}}, {{}, {kUnlimited, 0, 0}}, {{}, {1, 0, 0}, NAN}}};
    std::array<std::optional<RayHit>, 4> hits;
    pack.collision().cast_rays(rays, hits);
    for (std::size_t i = 0; i < rays.size(); ++i)
        CHECK((!hits[i] && !pack.collision().cast_ray(rays[i]) &&
               !pack.collision().sweep_sphere({rays[i].origin, 1},
                                              {rays[i].direction, rays[i].max_distance})));
    CHECK_FALSE(pack.damage_seen());
}

} // namespace
} // namespace support
