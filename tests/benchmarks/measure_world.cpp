#include "runtime-loader/format/geometry.hpp"
#include "tests/benchmarks/measure.hpp"
#include "tests/benchmarks/peers.hpp"
#include "tests/benchmarks/random_queries.hpp"
#include "tests/benchmarks/timing.hpp"

#include <levelpack/world.hpp>

#include <memory>
#include <string>
#include <vector>

namespace bench {

using namespace levelpack;

namespace {

constexpr std::size_t kBodies = 1000;
constexpr Vec3 kHalfBody{1, 0.5F, 0.5F}; // metres
constexpr std::size_t kFrames = 240;

/// Each body circles its own spot on the ground, at 3 m/s and 60 frames a second, and turns.
std::vector<std::vector<Transform>> places_in_each_frame(const std::vector<Ray>& spots) {
    constexpr double kRadius = 2; // metres
    constexpr double kDegreesInAFrame = 360.0 / kFrames;

    std::vector<std::vector<Transform>> frames(kFrames);
    for (std::size_t frame = 0; frame < kFrames; ++frame) {
        for (std::size_t body = 0; body < kBodies; ++body) {
            const Matrix turn = turning(2, kDegreesInAFrame * static_cast<double>(frame + body));
            const Matrix spot = translation(spots[body].origin.as<double>());
            frames[frame].push_back((spot * turn * translation({kRadius, 0, -1})).as<float>());
        }
    }
    return frames;
}

Contender casting(const std::string& name, Collision collision, const std::vector<Ray>& rays,
                  std::size_t& hits) {
    const auto cast_all = [collision, &rays, &hits] {
        hits = 0;
        for (const Ray& ray : rays)
            if (collision.cast_ray(ray)) ++hits;
    };
    return {name, cast_all};
}

void race_adding(const std::shared_ptr<const Pack>& big, const std::shared_ptr<const Pack>& small) {
    constexpr std::size_t kAdds = 20'000;
    const auto adding = [](const std::shared_ptr<const Pack>& pack) {
        return [pack] {
            World world;
            for (std::size_t i = 0; i < kAdds; ++i)
                world.remove(world.add(pack));
        };
    };
    race({{"add.big", adding(big)}, {"add.small", adding(small)}}, kAdds);
}

} // namespace

void measure_world(const char* big_pack, const char* small_pack) {
    const auto pack = std::make_shared<const Pack>(Pack::open(big_pack).value());
    const IndexedMesh level = mesh_of_colliders(pack->collision());
    RandomQueries random(level);
    const auto frames = places_in_each_frame(random.short_downward_rays());

    World still;
    still.add(pack);
    World busy;
    busy.add(pack);
    std::vector<BodyId> bodies;
    for (const Transform& place : frames.front())
        bodies.push_back(busy.add_box({place.origin, kHalfBody}));

    const auto move_ours = [&] {
        for (const std::vector<Transform>& places : frames) {
            for (std::size_t body = 0; body < kBodies; ++body)
                busy.set_transform(bodies[body], places[body]);
        }
    };
    const std::unique_ptr<MovingPeer> bullet = make_bullet_boxes(frames.front(), kHalfBody);
    const auto move_theirs = [&] {
        for (const std::vector<Transform>& places : frames)
            bullet->move_all(places);
    };
    race({{"move.ours", move_ours}, {"move.bullet", move_theirs}}, kFrames);

    // After all those moves, so that the tree of bodies is as a game would have it.
    for (const std::string kind : {"down", "any"}) {
        const std::vector<Ray> rays =
            kind == "down" ? random.short_downward_rays() : random.long_rays();
        std::size_t on_pack = 0;
        std::size_t on_still = 0;
        std::size_t on_busy = 0;
        race({casting(kind + ".pack", pack->collision(), rays, on_pack),
              casting(kind + ".still", still.collision(), rays, on_still),
              casting(kind + ".busy", busy.collision(), rays, on_busy)},
             rays.size());
        report(kind + ".agree.world", on_still == on_pack && on_busy >= on_pack ? 1 : 0);
    }

    race_adding(pack, std::make_shared<const Pack>(Pack::open(small_pack).value()));
}

} // namespace bench
