#include "validator/rules/rules.hpp"

#include <levelpack/character.hpp>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres. A spawn placed by eye may be this far into the floor, and no game minds.
constexpr float kSlack = 0.05F;

class SpawnCheck {
public:
    SpawnCheck(const Assembly& assembly, const Pack& pack, const AssembledSpawn& spawn,
               Diagnostics& out)
        : assembly_(assembly), spawn_(spawn), out_(out), collision_(pack.collision()),
          up_(collision_.up()), body_(assembly.play.player),
          start_(spawn.position + spawn.offset + up_ * kSlack) {}

    void run() {
        const auto ground = collision_.cast_ray({start_, -up_});
        if (!is_in_the_open(ground.has_value())) return;
        if (!ground)
            return report(Code::spawn_no_ground,
                          "has no collision below it, so the player will fall for ever",
                          "move it over a collider, or make the floor there collide");
        const float upright = std::abs(dot(ground->normal, up_));
        if (const double slope = std::acos(std::min(upright, 1.0F)) / kRadiansPerDegree;
            slope > body_.slope + 0.01)
            return report(
                Code::spawn_steep,
                fmt::format("is over a slope of {:.0f}° on {}, and the player can stand on {}°",
                            slope, quote(ground->object), rounded(body_.slope)),
                "move it to flatter ground");
        if (const auto roof =
                collision_.cast_ray({ground->point + up_ * 0.01F, up_, body_.height - 0.02F}))
            return report_ceiling(roof->object, roof->distance + 0.01F);
        // On a slope, a capsule rests above the point below its centre.
        if (has_room(ground->point + up_ * (body_.radius * (1 / upright - 1))) &&
            !assembly_.play.spawn_is_eye && ground->distance > 2 * kSlack)
            has_room(start_ - up_ * kSlack);
    }

private:
    void report(Code code, const std::string& problem, std::string help) {
        out_.add(code, assembly_.locate(spawn_.node).about(spawn_.name, spawn_.position),
                 fmt::format("{} {} {}", quote(spawn_.name), coordinates(spawn_.position), problem),
                 std::move(help));
    }

    void report_ceiling(std::string_view object, float clear) {
        report(Code::spawn_no_headroom,
               fmt::format("has {} m of headroom under {}, and the player is {} m tall",
                           rounded(clear), quote(object), rounded(body_.height)),
               "move the spawn, lower its offset, or raise the ceiling");
    }

    // Inside a solid, nearly every way out is through the back of one of its faces. One may be
    // missing: its underside.
    [[nodiscard]] bool is_enclosed_by(ObjectId object) const {
        int backs = 0;
        for (const Vec3 way :
             {Vec3{1, 0.013F, 0.021F}, Vec3{0.017F, 1, 0.011F}, Vec3{0.019F, 0.023F, 1}})
            for (const float sign : {1.0F, -1.0F})
                if (const auto hit = collision_.cast_ray({start_, way * sign},
                                                         [&](ObjectId id) { return id == object; }))
                    backs += hit->front_face ? -1 : 1;
        return backs >= 5;
    }

    bool is_in_the_open(bool has_ground) {
        Vec3 from = start_;
        for (int layer = 0; layer < 16; ++layer) {
            const auto above = collision_.cast_ray({from, up_});
            if (!above) break;
            const float depth = dot(above->point - start_, up_) + kSlack;
            if (!above->front_face && is_enclosed_by(*above)) {
                report(Code::spawn_inside_solid, fmt::format("is inside {}", quote(above->object)),
                       fmt::format("move it into the open, such as {} m higher; if that object is "
                                   "a room, flip its "
                                   "normals to face inward",
                                   rounded(depth)));
                return false;
            }
            if (!above->front_face && depth < (has_ground ? body_.step : body_.height)) {
                report(Code::spawn_inside_solid,
                       fmt::format("is {} m under the surface of {}", rounded(depth),
                                   quote(above->object)),
                       "raise it above the floor");
                return false;
            }
            from = above->point + up_ * 0.01F;
        }
        return true;
    }

    bool has_room(Vec3 feet) {
        std::array<Contact, 8> contacts;
        const std::size_t count =
            collision_.overlap_capsule(capsule_of(body_, feet, up_), contacts);
        for (const Contact& contact : std::span(contacts).first(count)) {
            const float height = dot(contact.point - feet, up_), upward = dot(contact.normal, up_);
            if (contact.depth < 0.02F ||
                (upward > 0.1F && height <= std::max(body_.step, body_.radius)))
                continue; // the floor, or a step
            if (std::abs(upward) > 0.7F)
                report_ceiling(contact.object, height);
            else
                report(Code::spawn_inside_solid,
                       fmt::format("puts the player's body {} m inside {}", rounded(contact.depth),
                                   quote(contact.object)),
                       fmt::format("keep it at least {} m from walls", rounded(body_.radius)));
            return false;
        }
        return true;
    }

    const Assembly& assembly_;
    const AssembledSpawn& spawn_;
    Diagnostics& out_;
    Collision collision_;
    Vec3 up_;
    PlayerBody body_;
    Vec3 start_;
};

} // namespace

void check_spawns(const Assembly& assembly, const Pack& pack, Diagnostics& out) {
    for (const AssembledSpawn& spawn : assembly.spawns)
        if (spawn.enabled) SpawnCheck(assembly, pack, spawn, out).run();
}

} // namespace levelcook
