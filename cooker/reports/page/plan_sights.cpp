// Where the view looks, and what it cuts away: at first, and for each finding and route.

#include "cooker/job/job.hpp"
#include "cooker/reports/finding_order.hpp"
#include "cooker/reports/page/pen.hpp"
#include "cooker/reports/page/plan.hpp"
#include "cooker/reports/palette.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "validator/base/diagnostics.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook::page {

using namespace levelpack;

namespace {

constexpr float kMarkerPixels = 18;
/// In heights of the player, over a floor: below any ceiling that it fits under.
constexpr float kCutOverFloor = 0.75F;
/// Metres that a cut keeps from the spot below it, and from a ceiling.
constexpr float kCutClearance = 0.05F;
/// Of the reached floor. With more than this under a roof, the first view takes the roof off.
constexpr float kMostRoofedShare = 0.75F;
/// Of all the floor. Where less was reached, a cut over it would take most of the level away.
constexpr float kLeastReachedShare = 0.2F;
constexpr std::size_t kMostRoofSamples = 400;

float cut_over(const Plan& plan, Vec3 spot) {
    const float room = kCutOverFloor * plan.pack.player().height;
    const auto ceiling = plan.frame.cast(spot + kUp * 2 * kCutClearance, kUp, room);
    return ceiling ? ceiling->point.z - kCutClearance : spot.z + room;
}

std::vector<Leg> in_view(const Plan& plan, std::vector<Leg> legs) {
    for (Leg& leg : legs) {
        for (Vec3& point : leg.points)
            point = plan.frame.convert(point);
    }
    return legs;
}

using ThingsByName = std::map<std::string, std::vector<ThingIndex>, std::less<>>;

/// Of several with one name, the nearest to the finding.
std::optional<ThingIndex> thing_named_by(const Plan& plan, const Diagnostic& finding,
                                         const ThingsByName& things) {
    // The playtest names whatever is nearest, which may be the whole floor.
    const auto named = things.find(finding.where.node);
    if (named == things.end() || is_from_playtest(finding)) return std::nullopt;
    if (!finding.where.position) return named->second.front();

    const Vec3 spot = plan.frame.convert(*finding.where.position);
    const auto distance = [&](ThingIndex thing) {
        return length(plan.things[thing].position - spot);
    };
    return std::ranges::min(named->second, {}, distance);
}

std::optional<Sight> sight_of(const Plan& plan, const Diagnostic& finding,
                              const ThingsByName& things) {
    if (!is_about_the_level(finding)) return std::nullopt;

    Sight sight;
    sight.thing = thing_named_by(plan, finding, things);
    if (finding.where.position) {
        sight.position = plan.frame.convert(*finding.where.position);
    } else if (sight.thing) {
        sight.position = plan.things[*sight.thing].position;
        sight.radius = plan.things[*sight.thing].radius;
    } else {
        return std::nullopt;
    }
    if (!is_finite(sight.position)) return std::nullopt;

    sight.cut = cut_over(plan, sight.position);
    sight.legs = in_view(plan, finding.legs);
    return sight;
}

void add_finding_sights(Plan& plan, std::span<const Diagnostic> findings) {
    ThingsByName things;
    for (ThingIndex i = 0; i < plan.things.size(); ++i) {
        if (!plan.things[i].name.empty()) things[plan.things[i].name].push_back(i);
    }

    const Bounds of_the_level = plan.bounds; // a stray object far off must not shrink the view
    std::vector<Label> labels;
    for (std::size_t number = 1; number <= findings.size(); ++number) {
        const Diagnostic& finding = findings[number - 1];
        std::optional<Sight> sight = sight_of(plan, finding, things);
        if (!sight) continue;

        const ThingIndex marker = plan.add({.name = std::string(info_of(finding.code).name),
                                            .kind = std::string(name_of(finding.severity)),
                                            .layer = Layer::findings,
                                            .position = sight->position,
                                            .entry = id_of_finding(number)});
        const Pen pen(plan, marker, palette::of_severity(finding.severity));
        const Vec3 in_pack = plan.frame.convert(sight->position); // that goes both ways
        pen.ring(in_pack, kMarkerPixels);
        labels.push_back({marker, std::to_string(number), name_of(finding.severity)});
        plan.sights[id_of_finding(number)] = *std::move(sight);
    }
    plan.labels.insert(plan.labels.begin(), labels.begin(), labels.end());
    plan.bounds = of_the_level;
}

void add_route_sights(Plan& plan, std::span<const Route> routes) {
    for (std::size_t number = 1; number <= routes.size(); ++number) {
        const std::vector<Leg> legs = in_view(plan, routes[number - 1].legs);
        if (legs.empty() || legs.back().points.empty()) continue;

        const Vec3 end = legs.back().points.back();
        plan.sights[id_of_route(number)] = {
            .position = end, .cut = cut_over(plan, end), .legs = legs, .shows_whole_route = true};
    }
}

/// The boxes of drawn meshes that lie wholly above the cut. A roof often has no collision.
std::vector<Bounds> drawn_above(const Plan& plan, float cut) {
    std::vector<Bounds> boxes;
    for (const Draw& draw : plan.pack.draws()) {
        const Bounds own = plan.pack.meshes()[draw.mesh].bounds;
        Bounds box = plan.frame.convert(transformed(draw.transform.as<double>(), own));
        if (box.min.z < cut) continue;
        box.min.z = cut;
        boxes.push_back(box);
    }
    return boxes;
}

} // namespace

void add_sights(Plan& plan, const JobResult& result) {
    add_finding_sights(plan, result.diagnostics);
    if (result.play) add_route_sights(plan, result.play->routes);
}

void choose_first_cut(Plan& plan, std::span<const FloorPatch> reach, float floor_reached) {
    if (reach.empty() || floor_reached < kLeastReachedShare) return;

    struct Sample {
        Vec3 spot;
        float area = 0;
    };
    std::vector<Sample> samples;
    for (const FloorPatch& patch : reach) {
        const Vec3 size = plan.frame.convert(patch.to - patch.from);
        samples.push_back(
            {plan.frame.convert((patch.from + patch.to) / 2), std::abs(size.x * size.y)});
    }

    const auto height_of = [](const Sample& sample) { return sample.spot.z; };
    const float highest = std::ranges::max(samples, {}, height_of).spot.z;
    const float cut = highest + kCutOverFloor * plan.pack.player().height;
    const std::vector<Bounds> roofs = drawn_above(plan, cut);

    std::ranges::stable_sort(samples, std::greater(), &Sample::area);
    samples.resize(std::min(samples.size(), kMostRoofSamples));
    float whole = 0;
    float roofed = 0;
    for (const auto& [spot, area] : samples) {
        const Vec3 at_cut = at_height(spot, cut);
        const auto covers = [&](const Bounds& roof) { return roof.contains(at_cut); };
        whole += area;
        if (plan.frame.cast(at_cut, kUp, kUnlimited) || std::ranges::any_of(roofs, covers))
            roofed += area;
    }
    if (roofed > kMostRoofedShare * whole) plan.cut = cut;
}

} // namespace levelcook::page
