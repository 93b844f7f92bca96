// The controller's promises as properties, tried by bots of every size, speed and frame rate. The
// right answer is known from how each course was built.

#include "runtime-loader/format/geometry.hpp"
#include "tests/runtime-loader/collision/test_world.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/triangle_meshes.hpp"

#include <levelpack/character.hpp>

#include <catch2/catch.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace support {
namespace {

using namespace levelpack;

/// Metres to each side of a course's middle line.
constexpr float kCourseWidth = 60;

struct ProfilePoint {
    float x = 0;
    float z = 0;
};
using Profile = std::vector<ProfilePoint>;

/// The same at every y.
TestWorld course_of(const Profile& profile) {
    TriangleMesh mesh;
    for (std::size_t i = 1; i < profile.size(); ++i) {
        const auto [x0, z0] = profile[i - 1];
        const auto [x1, z1] = profile[i];
        add_quad(mesh, {{{x0, -kCourseWidth, z0},
                         {x1, -kCourseWidth, z1},
                         {x1, kCourseWidth, z1},
                         {x0, kCourseWidth, z0}}});
    }
    TestWorld world;
    world.add_collider(mesh);
    return world;
}

/// Each factor of ten is as likely as the next.
float spread_between(Random& random, float low, float high) {
    return low * std::pow(high / low, random.between(0, 1));
}

struct Bot {
    explicit Bot(Random& random) {
        body.radius = random.between(0.15F, 0.8F);
        body.height = 2 * body.radius + random.between(0.2F, 1.4F);
        body.step = random.between(0.08F, 0.7F);
        body.slope = random.between(30, 50);

        const float seconds = 1 / spread_between(random, 20, 240);
        const auto heading = static_cast<float>(random.between(-80, 80) * kRadiansPerDegree);
        stride = Vec3{std::cos(heading), std::sin(heading), 0} *
                 (spread_between(random, 0.5F, 30) * seconds);
        stride.z = -9.81F * seconds * seconds;
    }

    void advance(const Collision& collision) {
        now = move_and_slide(collision, {now.feet, stride, body});
    }

    [[nodiscard]] int frames_for(float metres_in_x) const {
        return 3 + static_cast<int>(metres_in_x / std::abs(stride.x));
    }

    PlayerBody body;
    Vec3 stride;
    MoveResult now;
};

enum class Edge : std::uint8_t { sharp, chamfered, rounded, leaning, overhanging, count };

/// From (x, z) up by `height`. Every face but those of a rounded edge is too steep for the body.
void add_riser(Profile& profile, Edge edge, float height, const PlayerBody& body, Random& random) {
    const auto [x, z] = profile.back();
    const float top = z + height;
    const float bevel = std::min(random.between(0.005F, 0.1F), height / 2);
    const auto lean = static_cast<float>(random.between(body.slope + 3, 88) * kRadiansPerDegree);
    const int segments = 2 + random.below(6);

    switch (edge) {
    case Edge::chamfered:
        profile.push_back({x, top - bevel});
        profile.push_back({x + bevel / std::tan(lean), top});
        break;
    case Edge::rounded:
        for (int i = 0; i <= segments; ++i) {
            const auto angle = static_cast<float>(90.0 * i / segments * kRadiansPerDegree);
            profile.push_back(
                {x + bevel * (1 - std::cos(angle)), top - bevel * (1 - std::sin(angle))});
        }
        break;
    case Edge::leaning: profile.push_back({x + height / std::tan(lean), top}); break;
    case Edge::overhanging: profile.push_back({x - bevel, top}); break;
    default: profile.push_back({x, top}); break;
    }
}

Edge any_edge(Random& random) {
    return static_cast<Edge>(random.below(static_cast<int>(Edge::count)));
}

TEST_CASE("a ledge is climbed up to the step, and not 2 cm over it", "[character]") {
    const auto seed = static_cast<unsigned>(GENERATE(range(0, 600)));
    Random random(seed);
    Bot bot(random);
    const Edge edge = any_edge(random);
    const bool is_low = seed % 2 == 0;
    const float margin = seed % 4 < 2 ? 0 : random.between(0, 0.9F) * bot.body.step;
    const float height = is_low ? bot.body.step - margin : bot.body.step + 0.021F + margin;
    CAPTURE(seed, edge, height, bot.body.radius, bot.body.step, bot.stride.x, bot.stride.y);

    Profile profile{{-9, 0}, {0, 0}};
    add_riser(profile, edge, height, bot.body, random);
    const float top_begins = profile.back().x;
    profile.push_back({30, height});
    TestWorld world = course_of(profile);
    const Collision collision = world.pack().collision();

    bot.now.feet.x = -bot.body.radius - random.between(0.11F, 0.3F);
    const int frames = bot.frames_for(top_begins - bot.now.feet.x + 0.5F);
    for (int frame = 0; frame < frames; ++frame) {
        bot.advance(collision);
        if (!bot.now.ground) FAIL("in the air at x = " << bot.now.feet.x);
    }
    CHECK(bot.now.feet.z == Approx(is_low ? height : 0).margin(0.011));
}

TEST_CASE("a ledge at the end of a slope is measured from its own foot", "[character]") {
    const auto seed = static_cast<unsigned>(GENERATE(range(0, 400)));
    Random random(seed);
    Bot bot(random);
    const auto rise_per_metre =
        static_cast<float>(std::tan(random.between(-25, 25) * kRadiansPerDegree));
    const bool is_low = seed % 2 == 0;
    const float height = is_low ? bot.body.step * random.between(0.3F, 0.95F)
                                : bot.body.step + random.between(0.03F, 0.2F);
    CAPTURE(seed, height, rise_per_metre, bot.body.radius, bot.body.step, bot.stride.x,
            bot.stride.y);

    TestWorld world = course_of({{-9, -9 * rise_per_metre}, {0, 0}, {0, height}, {30, height}});
    const Collision collision = world.pack().collision();
    bot.now = move_and_slide(collision, {{-bot.body.radius - 0.3F, 0, 1}, {0, 0, -2}, bot.body});
    for (int left = bot.frames_for(0.8F - bot.now.feet.x); left > 0; --left)
        bot.advance(collision);
    CHECK((bot.now.feet.x > 0) == is_low);
}

TEST_CASE("the body keeps its ground on stairs and on rolling land", "[character]") {
    const auto seed = static_cast<unsigned>(GENERATE(range(0, 200)));
    Random random(seed);
    Bot bot(random);
    constexpr float kLength = 3; // metres

    Profile profile{{-9, 0}, {0, 0}};
    const bool is_stairs = seed % 2 == 0;
    const Edge edge = any_edge(random);
    const float riser = bot.body.step * random.between(0.3F, 1);
    const float tread = std::max(riser, 0.2F) * random.between(1, 2);
    const auto steepest = static_cast<float>(std::tan((bot.body.slope - 1) * kRadiansPerDegree));
    while (profile.back().x < kLength) {
        if (is_stairs) add_riser(profile, edge, riser, bot.body, random);
        const float run = is_stairs ? tread : random.between(0.1F, 0.8F);
        const float rise = is_stairs ? 0 : run * random.between(-steepest, steepest);
        profile.push_back({profile.back().x + run, profile.back().z + rise});
    }
    const ProfilePoint end = profile.back();
    profile.push_back({end.x + 9, end.z});
    TestWorld world = course_of(profile);
    const Collision collision = world.pack().collision();

    const bool goes_down = seed % 4 < 2;
    CAPTURE(seed, edge, riser, tread, bot.body.radius, bot.stride.x, bot.stride.y);
    bot.now.feet = goes_down ? Vec3{end.x + 1, 0, end.z} : Vec3{-1, 0, 0};
    if (goes_down) bot.stride.x = -bot.stride.x;

    const auto has_arrived = [&] {
        return goes_down ? bot.now.feet.x < 0 : bot.now.feet.x > end.x;
    };
    for (int left = bot.frames_for(1.5F * (end.x + 1)); left > 0 && !has_arrived(); --left) {
        bot.advance(collision);
        if (!bot.now.ground) FAIL("in the air at x = " << bot.now.feet.x);
    }
    CHECK(has_arrived());
}

TEST_CASE("a body that is held against a wall stays still", "[character]") {
    const auto seed = static_cast<unsigned>(GENERATE(range(0, 200)));
    Random random(seed);
    Bot bot(random);
    const Edge edge = any_edge(random);
    CAPTURE(seed, edge, bot.body.radius, bot.body.step, bot.stride.x, bot.stride.y);

    const float floor_rise = seed % 3 == 0 ? random.between(-2, 2) : 0;
    Profile profile{{-9, -floor_rise}, {0, 0}};
    add_riser(profile, edge, bot.body.step + random.between(0.25F, 3), bot.body, random);
    profile.push_back({30, profile.back().z});
    TestWorld world = course_of(profile);

    // Either head on, or into a corner.
    const bool is_cornered = seed % 2 == 0;
    bot.stride.y = is_cornered ? bot.stride.x : 0;
    world.add_box({-9, bot.body.radius + 0.05, -9}, {9, 9, 9});
    const Collision collision = world.pack().collision();

    const Vec3 overhead{-bot.body.radius - 0.15F, 0, 1};
    bot.now = move_and_slide(collision, {overhead, {0, 0, -2}, bot.body});
    for (int left = 10 + bot.frames_for(1.5F); left > 0; --left)
        bot.advance(collision);

    const Vec3 rest = bot.now.feet;
    float farthest = 0;
    for (int frame = 0; frame < 30; ++frame) {
        bot.advance(collision);
        if (!bot.now.ground) FAIL("in the air");
        farthest = std::max(farthest, length(bot.now.feet - rest));
    }
    CHECK(rest.x < 0);
    CHECK(farthest < 1e-4F);
}

} // namespace

} // namespace support
