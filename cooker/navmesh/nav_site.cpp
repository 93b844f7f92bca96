#include "cooker/navmesh/nav_site.hpp"

#include "runtime-loader/format/axes.hpp"
#include "runtime-loader/format/geometry.hpp"

#include <levelpack/character.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace levelcook {

using namespace levelpack;

namespace {

/// Across the body. With an erosion of four, the mesh then goes through every doorway that is a
/// quarter wider than the body, and through none that is narrower than it.
constexpr float kCellsAcrossABody = 8.87F;
/// Cells by which a polygon's edge may stray from the cells that it stands for.
constexpr float kCellsOfSlack = 1.5F;

Bounds bounds_with_doors_open(Stage& stage, const Transform& to_detour) {
    for (MechanismId id = 0; id < stage.mechanisms.all().size(); ++id)
        if (stage.mechanisms[id].kind != Mechanism::Kind::lift)
            stage.mechanisms.set({id, Mechanism::kOpen});
    return transformed(to_detour.as<double>(), stage.frame.convert(stage.frame.bounds));
}

} // namespace

NavSite::NavSite(Stage& stage, const Pack& pack, const Transform& pack_to_detour,
                 const std::vector<std::string>& surfaces)
    : body(stage.body), cell(2 * body.radius / kCellsAcrossABody), to_detour(pack_to_detour),
      from_detour(format::transposed(pack_to_detour)),
      bounds(bounds_with_doors_open(stage, to_detour)),
      grid{bounds.empty() ? Vec3{} : bounds.min, kTileCells * cell}, stage_(stage),
      with_doors_shut_(pack, cell), surfaces_(surfaces) {}

Vec3 NavSite::in_frame(Vec3 point) const { return stage_.frame.convert(from_detour.point(point)); }

Bounds NavSite::in_frame(const Bounds& box) const {
    return stage_.frame.convert(transformed(from_detour.as<double>(), box));
}

Bounds NavSite::room_for(const Bounds& feet) const {
    const Vec3 slack = Vec3{1, 1, 0} * (kCellsOfSlack * cell);
    return {stage_.bounds_at(feet.min).min - slack, stage_.bounds_at(feet.max).max + slack};
}

bool NavSite::is_moved_by_a_lift(MechanismId id) const {
    for (; id != kNone; id = stage_.mechanisms[id].outer)
        if (stage_.mechanisms[id].kind == Mechanism::Kind::lift) return true;
    return false;
}

std::vector<Triangle> NavSite::triangles_in(const Bounds& box) const {
    const auto stands_still = [&](ObjectId object) {
        return !is_moved_by_a_lift(stage_.mechanisms.carrier_of(object));
    };
    std::vector<Triangle> triangles;
    for (const Collision::ObjectTriangle& each : stage_.frame.collision.triangles_in(
             transformed(from_detour.as<double>(), box), body.mask, stands_still)) {
        const auto [a, b, c] = each.corners;
        triangles.push_back({to_detour.point(a), to_detour.point(b), to_detour.point(c)});
    }
    return triangles;
}

bool NavSite::has_triangles_in(const Bounds& box) const {
    return !stage_.frame.is_empty(in_frame(box));
}

bool NavSite::is_a_hazard(ThingId id) const {
    const Thing& thing = stage_.things[id];
    return thing.kills || thing.is_water || thing.teleport >= 0;
}

bool NavSite::has_hazards_in(const Bounds& box) const {
    const Bounds around = room_for(in_frame(box));
    return std::ranges::any_of(stage_.things_near(around),
                               [&](ThingId id) { return is_a_hazard(id); }) ||
           !stage_.mechanisms.near(around).empty();
}

bool NavSite::is_forbidden(Vec3 feet) const {
    feet = in_frame(feet);
    const float slack = kCellsOfSlack * cell;
    for (const ThingId id : stage_.things_near(grown({feet, feet}, slack))) {
        if (!is_a_hazard(id)) continue;
        const auto touches_beside = [&](Cell side) {
            return stage_.touches(id, feet + direction_of(side) * slack);
        };
        const bool may_come_by =
            is_moved_by_a_lift(stage_.things[id].carrier) && stage_.reach_of(id).contains(feet);
        if (may_come_by || std::ranges::any_of(kSides, touches_beside)) return true;
    }

    const Bounds room = room_for({feet, feet});
    for (const MechanismId id : stage_.mechanisms.near(room)) {
        const Mechanism& lift = stage_.mechanisms[id];
        if (lift.kind != Mechanism::Kind::lift || !lift.is_solid) continue;
        for (std::size_t stop = 0; stop < lift.stops.size(); ++stop) {
            Bounds swept = lift.stops[stop].bounds;
            swept.add(lift.stops[std::min(stop + 1, lift.stops.size() - 1)].bounds);
            if (overlap(swept, room)) return true;
        }
    }
    return false;
}

bool NavSite::holds_the_body(Vec3 feet) const {
    const Collision& collision = stage_.frame.collision;
    const Vec3 rise = collision.up() * body.radius;
    const Move fall{.feet = from_detour.point(feet) + rise, .displacement = -rise, .body = body};
    return move_and_slide(collision, fall).ground.has_value();
}

bool NavSite::is_inside_a_solid(Vec3 feet) const {
    return stage_.is_inside_a_solid(in_frame(feet) + kUp * body.radius);
}

bool NavSite::is_in_the_way_when_shut(MechanismId door, Vec3 feet) const {
    const auto is_of_it = [&](ObjectId object) {
        MechanismId id = stage_.mechanisms.carrier_of(object);
        while (id != kNone && id != door)
            id = stage_.mechanisms[id].outer;
        return id == door;
    };
    // A flat door that is no higher than the floor is in nobody's way.
    Capsule capsule = stage_.capsule_at(feet + kUp * (kCellsOfSlack * cell), Posture::upright);
    capsule = {with_doors_shut_.convert(capsule.a), with_doors_shut_.convert(capsule.b),
               capsule.radius + cell};
    std::array<Contact, 1> any;
    return with_doors_shut_.collision.overlap_capsule(capsule, any, body.mask, is_of_it) > 0;
}

NavSite::Floor NavSite::floor_at(Vec3 feet) const {
    feet = in_frame(feet);
    const std::vector<MechanismId> mechanisms =
        stage_.mechanisms.near(stage_.surroundings_of(room_for({feet, feet})));
    Floor floor;
    if (surfaces_.size() == 1 && mechanisms.empty()) return floor;

    // A ray may slip between two planks, where the cell is a floor all the same.
    const Vec3 above = feet + kUp * body.radius;
    std::optional<Touch> under = stage_.frame.cast(above, -kUp, 2 * body.radius);
    if (!under) under = stage_.frame.sweep({above, above, cell}, kUp * (-2 * body.radius));
    if (under) {
        const auto surface = std::ranges::find(surfaces_, under->surface);
        if (surface != surfaces_.end())
            floor.surface = static_cast<std::uint8_t>(surface - surfaces_.begin());
    }

    const MechanismId stood_on = under ? stage_.mechanisms.carrier_of(*under) : kNone;
    for (const MechanismId id : mechanisms) {
        const bool is_a_door = stage_.mechanisms[id].kind == Mechanism::Kind::door;
        if (is_a_door && (id == stood_on || is_in_the_way_when_shut(id, feet)))
            floor.doors.push_back(id);
    }
    std::ranges::sort(floor.doors);
    return floor;
}

} // namespace levelcook
