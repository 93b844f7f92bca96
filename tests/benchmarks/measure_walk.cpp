#include "tests/benchmarks/measure.hpp"
#include "tests/benchmarks/peers.hpp"
#include "tests/benchmarks/random_queries.hpp"
#include "tests/benchmarks/timing.hpp"

#include <levelpack/character.hpp>
#include <levelpack/pack.hpp>

#include <algorithm>
#include <vector>

namespace bench {

using namespace levelpack;

namespace {

/// Metres, after a walk of eight. Jolt's character loses some of its pace up a slope.
constexpr float kSamePlace = 1;
/// Metres. One that starts on top of a wall and goes down this far is mostly a fall, and no walk.
constexpr float kLongFall = 3;

Vec3 end_of(const Walk& walk, const Collision& collision, const PlayerBody& body) {
    Move move{.feet = walk.feet, .body = body};
    float falling = 0; // metres a second

    for (int frame = 0; frame < kFramesInAWalk; ++frame) {
        falling += body.gravity * kFrameSeconds;
        move.displacement = (walk.heading * kWalkingSpeed - Vec3{0, 0, falling}) * kFrameSeconds;
        const MoveResult moved = move_and_slide(collision, move);
        move.feet = moved.feet;
        if (moved.ground) falling = 0;
    }
    return move.feet;
}

} // namespace

void measure_walk(const char* pack) {
    const Pack opened = Pack::open(pack).value();
    const Collision collision = opened.collision();
    const IndexedMesh level = mesh_of_colliders(collision);
    const PlayerBody body;
    std::vector<Walk> walks = RandomQueries(level).walks(collision, body);
    std::erase_if(walks, [&](const Walk& walk) {
        return end_of(walk, collision, body).z < walk.feet.z - kLongFall;
    });
    const std::unique_ptr<WalkingPeer> jolt = make_jolt_character(level, body);

    std::vector<Vec3> ours(walks.size());
    std::vector<Vec3> theirs(walks.size());
    const auto walk_ours = [&] {
        std::ranges::transform(walks, ours.begin(),
                               [&](const Walk& walk) { return end_of(walk, collision, body); });
    };
    const auto walk_theirs = [&] { jolt->walk(walks, theirs); };
    race({{"walk.ours", walk_ours}, {"walk.jolt", walk_theirs}}, walks.size() * kFramesInAWalk);

    double same = 0;
    for (std::size_t i = 0; i < walks.size(); ++i)
        if (length(ours[i] - theirs[i]) <= kSamePlace) ++same;
    report("walk.agree.character", same / static_cast<double>(walks.size()));
}

} // namespace bench
