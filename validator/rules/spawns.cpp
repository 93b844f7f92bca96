// The ground, room and slope at each spawn of a level or a scene, asked of its baked pack.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/assembly.hpp"

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres. A spawn placed by eye may be this far into the floor, and no game minds.
constexpr float kSlack = 0.05F;

/// Metres. A ray starts this far off a surface, so as not to hit it again.
constexpr float kClearance = 0.01F;

/// Degrees. A ramp built to exactly the player's limit must pass, whatever its rounding.
constexpr double kSlopeTolerance = 0.01;

/// Metres. A body that overlaps a surface by less only touches it.
constexpr float kLeastOverlap = 0.02F;

// How much of a contact's unit normal lies along the up axis.
constexpr float kLeastFloorUpward = 0.1F;     // more than a wall that leans a little
constexpr float kLeastCeilingVertical = 0.7F; // within 45 degrees of level

/// Enough to get past the floor's own contacts to one that is in the way.
constexpr std::size_t kMostContacts = 8;

/// How many surfaces above a spawn are asked whether they enclose it. This bounds the work.
constexpr int kMostLayers = 16;

/// Each is cast both ways. They are a little off the axes, so as not to run along a box's edges.
constexpr std::array kWaysOut{Vec3{1, 0.013F, 0.021F}, Vec3{0.017F, 1, 0.011F},
                              Vec3{0.019F, 0.023F, 1}};

/// Inside a solid, each of the six ways out is through the back of one of its faces. One may be
/// missing: its underside.
constexpr int kLeastBackFaces = 5;

struct SpawnFault {
    Code code{};
    std::string problem; ///< Follows the spawn's name and position.
    std::string help;
};

class SpawnSurvey {
public:
    SpawnSurvey(const Assembly& assembly, const Pack& pack, Vec3 position, Vec3 offset,
                Filter in_the_way)
        : colliders_(pack.colliders()), collision_(pack.collision()), in_the_way_(in_the_way),
          up_(collision_.up()), body_(assembly.play.player),
          spawn_is_eye_(assembly.play.spawn_is_eye), offset_(offset),
          start_(position + offset + up_ * kSlack) {}

    /// The first only, since each makes nonsense of the tests after it.
    [[nodiscard]] std::optional<SpawnFault> find_fault() const {
        const std::optional<RayHit> ground = cast(start_, -up_);
        if (auto fault = find_burial(ground.has_value())) return fault;
        if (!ground) {
            return SpawnFault{Code::spawn_no_ground,
                              "has no collision below it, so the player will fall for ever",
                              "move it over a collider, or make the floor there collide"};
        }

        if (auto fault = find_steep_slope(*ground)) return fault;
        if (auto fault = find_low_ceiling(*ground)) return fault;

        // On a slope, a capsule rests above the point below its centre.
        const float lift = body_.radius * (1 / cosine_of_slope(*ground) - 1);
        if (auto fault = find_obstacle(ground->point + up_ * lift)) return fault;

        // A player who drops to the ground needs room at the top of the drop too.
        const float spawn_height = ground->distance - kSlack;
        const bool drops = !spawn_is_eye_ && spawn_height > kSlack;
        if (drops) return find_obstacle_to_drop();
        return std::nullopt;
    }

private:
    [[nodiscard]] std::optional<RayHit> cast(Vec3 from, Vec3 direction,
                                             float length = kUnlimited) const {
        return collision_.cast_ray({from, direction, length, body_.mask}, in_the_way_);
    }

    [[nodiscard]] float cosine_of_slope(const RayHit& ground) const {
        return std::abs(dot(ground.normal, up_));
    }

    [[nodiscard]] SpawnFault no_headroom(std::string_view ceiling, float headroom) const {
        return {Code::spawn_no_headroom,
                fmt::format("has {} m of headroom under {}, and the player is {} m tall",
                            rounded(headroom), quote(ceiling), rounded(body_.height)),
                "move the spawn, lower its offset, or raise the ceiling"};
    }

    [[nodiscard]] bool is_enclosed_by(const Touch& object) const {
        // A mesh with several surfaces is a collider for each, all of one name.
        const auto is_the_object = [&](ObjectId other) {
            if (other.collider < 0 || object.collider < 0) return other.instance == object.instance;
            return colliders_[static_cast<std::size_t>(other.collider)].name == object.object;
        };

        int back_less_front_faces = 0;
        for (const Vec3 way : kWaysOut) {
            for (const float sign : {1.0F, -1.0F}) {
                const auto hit = collision_.cast_ray({start_, way * sign}, is_the_object);
                if (hit) back_less_front_faces += hit->front_face ? -1 : 1;
            }
        }
        return back_less_front_faces >= kLeastBackFaces;
    }

    /// Whether the spawn is inside a solid, or just under a floor.
    [[nodiscard]] std::optional<SpawnFault> find_burial(bool has_ground) const {
        // With ground below it, a spawn that is well under a floor is on the storey beneath.
        const float deepest_burial = has_ground ? body_.step : body_.height;

        Vec3 from = start_;
        for (int layer = 0; layer < kMostLayers; ++layer) {
            const std::optional<RayHit> above = cast(from, up_);
            if (!above) break;

            from = above->point + up_ * kClearance;
            if (above->front_face) continue;

            const float depth = dot(above->point - start_, up_) + kSlack;
            if (is_enclosed_by(*above)) {
                return SpawnFault{Code::spawn_inside_solid, "is inside " + quote(above->object),
                                  fmt::format("move it into the open, such as {} m higher; if that "
                                              "object is a room, flip its normals to face inward",
                                              rounded(depth))};
            }
            if (depth < deepest_burial) {
                return SpawnFault{Code::spawn_inside_solid,
                                  fmt::format("is {} m under the surface of {}", rounded(depth),
                                              quote(above->object)),
                                  "raise it above the floor"};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<SpawnFault> find_steep_slope(const RayHit& ground) const {
        const float cosine = std::min(cosine_of_slope(ground), 1.0F);
        const double degrees = std::acos(cosine) / kRadiansPerDegree;
        const bool is_too_steep = degrees > body_.slope + kSlopeTolerance;
        if (!is_too_steep) return std::nullopt;

        return SpawnFault{
            Code::spawn_steep,
            fmt::format("is over a slope of {:.0f}° on {}, and the player can stand on {}°",
                        degrees, quote(ground.object), rounded(body_.slope)),
            "move it to flatter ground"};
    }

    [[nodiscard]] std::optional<SpawnFault> find_low_ceiling(const RayHit& ground) const {
        const Vec3 from = ground.point + up_ * kClearance;
        const float length = body_.height - 2 * kClearance;
        const std::optional<RayHit> ceiling = cast(from, up_, length);
        if (!ceiling) return std::nullopt;
        return no_headroom(ceiling->object, ceiling->distance + kClearance);
    }

    [[nodiscard]] std::optional<SpawnFault> find_obstacle_to_drop() const {
        const Vec3 feet = start_ - up_ * kSlack;
        std::optional<SpawnFault> fault = find_obstacle(feet);
        const float lift = dot(offset_, up_);
        if (!fault || lift <= 0 || find_obstacle(feet - up_ * lift)) return fault;

        return SpawnFault{
            Code::spawn_offset_high,
            fmt::format(
                "has room for the player, but spawn.offset lifts it {} m, into what is overhead",
                rounded(lift)),
            R"(set a smaller one in level_metadata.json: "spawn": {"offset": [0, 0, 0.1]})"};
    }

    /// What is in the way of the player's body when it stands at `feet`.
    [[nodiscard]] std::optional<SpawnFault> find_obstacle(Vec3 feet) const {
        std::array<Contact, kMostContacts> contacts;
        const Capsule capsule = capsule_of(body_, feet, up_);
        const std::size_t count =
            collision_.overlap_capsule(capsule, contacts, body_.mask, in_the_way_);

        for (const Contact& contact : std::span(contacts).first(count)) {
            const float height = dot(contact.point - feet, up_);
            const float upward = dot(contact.normal, up_);
            const bool is_low = height <= std::max(body_.step, body_.radius);
            const bool is_floor_or_step = is_low && upward > kLeastFloorUpward;
            if (contact.depth < kLeastOverlap || is_floor_or_step) continue;

            const bool is_ceiling = std::abs(upward) > kLeastCeilingVertical;
            if (is_ceiling) return no_headroom(contact.object, height);

            return SpawnFault{
                Code::spawn_inside_solid,
                fmt::format("puts the player's body {} m inside {}", rounded(contact.depth),
                            quote(contact.object)),
                fmt::format("keep it at least {} m from walls", rounded(body_.radius))};
        }
        return std::nullopt;
    }

    Table<Collider> colliders_;
    Collision collision_;
    Filter in_the_way_;
    Vec3 up_;
    PlayerBody body_;
    bool spawn_is_eye_;
    Vec3 offset_;
    Vec3 start_; ///< Where the rays start: the spawn, raised by `kSlack`.
};

/// Such as the collider of a guard that is its own spawn.
bool belongs_to(const Assembly& assembly, int node, const AssembledSpawn& spawn) {
    while (node >= 0 && node != spawn.node)
        node = assembly.node_at(node).parent;
    return node >= 0;
}

std::optional<SpawnFault> find_fault_of(const Assembly& assembly, const Pack& pack,
                                        const AssembledSpawn& spawn) {
    // The player's may be a pad to stand on.
    const auto in_the_way = [&](ObjectId object) {
        return spawn.takes_player() || !belongs_to(assembly, pack.node_of(object, 0), spawn);
    };

    // The offset is the player's, and may lift an enemy out of the block that its marker is in.
    if (!spawn.takes_player() && spawn.offset != Vec3{}) {
        auto fault = SpawnSurvey(assembly, pack, spawn.position, {}, in_the_way).find_fault();
        if (fault) return fault;
    }
    return SpawnSurvey(assembly, pack, spawn.position, spawn.offset, in_the_way).find_fault();
}

} // namespace

void check_spawns(const Assembly& assembly, const Pack& pack, Diagnostics& out) {
    for (const AssembledSpawn& spawn : assembly.spawns) {
        if (!spawn.enabled) continue;

        std::optional<SpawnFault> fault = find_fault_of(assembly, pack, spawn);
        if (!fault) continue;

        const Location where = assembly.locate(spawn.node).about(spawn.name, spawn.position);
        const std::string subject = quote(spawn.name) + " " + coordinates(spawn.position);
        out.add(fault->code, where, subject + " " + fault->problem, std::move(fault->help));
    }
}

} // namespace levelcook
