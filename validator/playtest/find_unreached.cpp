// Zones, triggers and tagged objects that the player cannot get to.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/assembly.hpp"
#include "validator/playtest/findings.hpp"
#include "validator/playtest/play_frame.hpp"
#include "validator/playtest/reach.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/value.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres from the body's surface at which a door or a pickup can be used.
constexpr float kArmsReach = 1;

// Whether an upright line from `bottom` to `top` passes within `distance` of the volume, with no
// wall or ceiling between. A jump stops at a ceiling, so the way up from `waist` must be clear too.
bool comes_near(const Survey& survey, const AssembledZone& zone, Vec3 bottom, float top,
                float distance, std::optional<Vec3> waist = std::nullopt) {
    const Matrix back = inverse(zone.transform);
    const float middle = survey.frame.convert(zone.transform.origin.as<float>()).z;
    for (const float height :
         {std::clamp(middle, bottom.z, std::max(top, bottom.z)), bottom.z, top}) {
        const Vec3d point = survey.frame.convert(flat(bottom) + kUp * height).as<double>();
        Vec3d local = back.point(point);
        if (zone.shape == Zone::Shape::sphere) local = local / std::max(length(local), 1.0);
        for (std::size_t axis = 0; axis < 3; ++axis)
            local[axis] = std::clamp(local[axis], -1.0, 1.0);
        const Vec3d way = zone.transform.point(local) - point;
        if (length(way) > distance) continue;
        const Vec3 from = flat(bottom) + kUp * std::max(height, bottom.z + 0.05F);
        const Vec3 to =
            from +
            survey.frame.convert((way - normalized(way) * std::min(length(way), 0.05)).as<float>());
        if (survey.frame.is_clear(from, to) &&
            (!waist || from.z <= waist->z || survey.frame.is_clear(*waist, from)))
            return true;
    }
    return false;
}

bool is_reached(const Survey& survey, const AssembledZone& zone, float beyond_body) {
    const PlayerBody& body = survey.body();
    const float tall = body.height + body.jump, distance = 0.9F * body.radius + beyond_body;
    Bounds box =
        grown(survey.frame.convert(transformed(zone.transform, {splat(-1.0F), splat(1.0F)})),
              distance + body.radius);
    box.min.z -= tall;
    const auto from_floor = [&](Vec3 feet) {
        return comes_near(survey, zone, feet, feet.z + tall - body.radius, distance,
                          feet + kUp * (body.height / 2));
    };
    // A volume under a pit is there to be fallen through.
    const auto by_falling = [&](const Reach::Fall& fall) {
        return box.contains(flat(fall.top) + kUp * box.min.z) &&
               comes_near(survey, zone, fall.top - kUp * std::min(fall.drop, 1e7F), fall.top.z,
                          distance);
    };
    return survey.reach.find(box, from_floor) != Reach::kNowhere ||
           std::ranges::any_of(survey.reach.falls(), by_falling);
}

void check_volumes(const Survey& survey) {
    for (const AssembledZone& zone : survey.assembly.zones) {
        if (!is_finite(inverse(zone.transform)) || is_reached(survey, zone, 0)) continue;
        survey.report(Code::play_zone_unreachable,
                      survey.frame.convert(zone.transform.origin.as<float>()),
                      fmt::format("the player cannot reach the {} {}",
                                  survey.assembly.kind == PackKind::scene ? "trigger" : "zone",
                                  quote(zone.name)),
                      "open a way to it, or declare one in playtest.links", zone.node);
    }
}

void check_floor_zones(const Survey& survey) {
    const Value zones = survey.pack.metadata()["zones"];
    for (const Collider& collider : survey.pack.colliders()) {
        if (!zones[collider.name]) continue;
        const Bounds box = survey.frame.convert(collider.bounds);
        const float lift = survey.body().radius;
        const auto stands_on_it = [&](Vec3 feet) {
            return survey.frame.cast(feet + kUp * lift, -kUp, 2).value_or(RayHit{}).object ==
                   collider.name;
        };
        if (survey.reach.find(grown(box, lift), stands_on_it) == Reach::kNowhere)
            survey.report(Code::play_zone_unreachable, flat(box.center()) + kUp * box.max.z,
                          fmt::format("the player cannot stand on {}, so its zone never applies",
                                      quote(collider.name)),
                          "open a way onto it, or declare one in playtest.links",
                          survey.pack.find_node(collider.name).value_or(Node{}).index);
    }
}

void check_tagged_objects(const Survey& survey) {
    const Assembly& assembly = survey.assembly;
    std::vector<Bounds> extents(assembly.nodes.size());
    std::vector<int> tagged_owner(assembly.nodes.size(),
                                  -1); // parents come first in a level, which alone has parts
    for (std::size_t i = 0; i < assembly.nodes.size(); ++i) {
        const int parent = assembly.nodes[i].parent;
        if (assembly.nodes[i].properties.find("metadata") != nullptr)
            tagged_owner[i] = static_cast<int>(i);
        else if (parent >= 0)
            tagged_owner[i] = tagged_owner[static_cast<std::size_t>(parent)];
    }
    const auto extend = [&](int node, auto bounds) {
        if (const int owner = node < 0 ? -1 : tagged_owner[static_cast<std::size_t>(node)];
            owner >= 0)
            extents[static_cast<std::size_t>(owner)].add(bounds());
    };
    for (const Part& part : assembly.parts)
        extend(part.node, [&] { return transformed(part.transform, part.geometry().bounds()); });
    for (const AssembledInstance& instance : assembly.instances)
        extend(instance.node, [&] {
            return transformed(instance.transform, assembly.assets[instance.asset].bounds);
        });
    for (const Collider& collider : survey.pack.colliders())
        extend(survey.pack.find_node(collider.name).value_or(Node{}).index,
               [&] { return collider.bounds; });

    for (std::size_t i = 0; i < assembly.nodes.size(); ++i) {
        if (tagged_owner[i] != static_cast<int>(i)) continue;
        Bounds box = extents[i];
        if (box.empty()) box.add(assembly.nodes[i].transform.origin.as<float>());
        box = grown(box, 0.01F);
        const AssembledZone around{"", -1, Zone::Shape::box,
                                   translation(box.center().as<double>()) *
                                       scaling(box.size().as<double>() / 2)};
        const Value object =
            survey.pack.metadata()["objects"][assembly.nodes[i].properties.find("metadata")->text];
        const bool is_trigger = object["type"].as_string() == "trigger";
        if (!is_reached(survey, around, kArmsReach))
            survey.report(is_trigger ? Code::play_zone_unreachable : Code::play_object_unreachable,
                          survey.frame.convert(box.center()),
                          fmt::format("the player cannot reach {}", quote(assembly.nodes[i].name)),
                          is_trigger ? "open a way to it, or declare one in playtest.links"
                                     : "that is fine if it is only to be looked at",
                          static_cast<int>(i));
    }
}

} // namespace

void find_unreached(const Survey& survey) {
    check_volumes(survey);
    check_floor_zones(survey);
    check_tagged_objects(survey);
}

} // namespace levelcook
