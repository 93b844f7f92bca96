#include "validator/playtest/moves/scramble.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/atlas/groups.hpp"
#include "validator/playtest/moves/flight.hpp"
#include "validator/playtest/moves/walk.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <numbers>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Cells of floor. A larger dead end has had its sides tried in enough places.
constexpr std::size_t kLargestHollow = 400;
/// Of one dead end.
constexpr std::size_t kMostPlacesTried = 12;
constexpr int kDirectionsTried = 12;
/// In radii.
constexpr float kLengthOfARun = 6;
/// The upward part of a normal. A face with less is a wall, and no bank.
constexpr float kLeastLean = 0.2F;

/// The places of each group that leads nowhere else, but out of the world.
std::vector<std::vector<PlaceId>> dead_ends_of(const Graph& graph) {
    std::vector<NumberPair> edges;
    for (const Step& step : graph.steps)
        if (!step.is_struck && step.to != Graph::kLost) edges.emplace_back(step.from, step.to);
    const std::vector<std::uint32_t> group_of = round_trip_groups(graph.places.size(), edges);

    std::vector<bool> leads_on(graph.places.size());
    for (const auto& [from, to] : edges)
        if (group_of[from] != group_of[to]) leads_on[group_of[from]] = true;
    std::vector<std::size_t> cells(graph.places.size());
    for (PlaceId place = 0; place < graph.places.size(); ++place)
        cells[group_of[place]] += graph.places[place].cells;

    std::map<std::uint32_t, std::vector<PlaceId>> by_group;
    for (PlaceId place = 0; place < graph.places.size(); ++place) {
        const std::uint32_t group = group_of[place];
        if (!leads_on[group] && cells[group] <= kLargestHollow) by_group[group].push_back(place);
    }

    std::vector<std::vector<PlaceId>> dead_ends;
    dead_ends.reserve(by_group.size());
    for (auto& [group, places] : by_group)
        dead_ends.push_back(std::move(places));
    return dead_ends;
}

} // namespace

bool Scrambles::try_dead_ends() {
    bool has_added = false;
    for (const std::vector<PlaceId>& places : dead_ends_of(search_.graph))
        has_added = try_dead_end(places) || has_added;
    return has_added;
}

bool Scrambles::is_by_a_bank(PlaceId id) const {
    const Stage& stage = search_.stage;
    const Place& place = search_.graph.places[id];
    if (place.kind != Place::Kind::stance || place.footing != 0) return false;

    const Vec3 middle = place.at.feet + kUp * stage.body.radius;
    return std::ranges::any_of(kSides, [&](Cell side) {
        const auto face = stage.frame.cast(middle, direction_of(side), 3 * stage.body.radius);
        return face && std::abs(face->normal.z) > kLeastLean &&
               std::abs(face->normal.z) < std::cos(stage.body.slope * kRadiansPerDegree);
    });
}

bool Scrambles::try_dead_end(std::span<const PlaceId> places) {
    const auto is_new = [&](PlaceId place) { return !tried_.contains(place); };
    const auto tried = static_cast<std::size_t>(std::ranges::count_if(places, std::not_fn(is_new)));
    if (tried >= kMostPlacesTried) return false;

    std::vector<PlaceId> by_banks;
    for (const PlaceId place : places)
        if (is_new(place) && is_by_a_bank(place)) by_banks.push_back(place);

    const std::size_t steps_before = search_.graph.steps.size();
    const std::size_t count = std::min(by_banks.size(), kMostPlacesTried - tried);
    for (std::size_t i = 0; i < count; ++i)
        try_every_way(by_banks[i * by_banks.size() / count]);
    return search_.graph.steps.size() > steps_before;
}

void Scrambles::try_every_way(PlaceId from) {
    tried_.insert(from);
    const Stage& stage = search_.stage;
    const Place& place = search_.graph.places[from];

    for (int turn = 0; turn < kDirectionsTried; ++turn) {
        // Each place has directions of its own.
        const double share = (turn + std::fmod(from * std::numbers::phi, 1.0)) / kDirectionsTried;
        const double angle = 2 * std::numbers::pi * share;
        const Vec3 way = Vec3d{std::cos(angle), std::sin(angle), 0}.as<float>();

        Step plan{.kind = Step::Kind::drop,
                  .posture = place.posture,
                  .is_sure = false,
                  .from = from,
                  .start = place.at.feet,
                  .aim = place.at.feet + way * (kLengthOfARun * stage.body.radius)};
        search_.attempt(plan, Lifts::out_of_the_way, [](Player& player, Step& step) {
            run_to(player, step.aim);
            step.via = at_height(player.feet(), step.start.z);
            come_down(player);
            return true;
        });
        if (stage.body.jump <= 0) continue;

        plan.kind = Step::Kind::jump;
        plan.aim = way * stage.run_speed;
        search_.attempt(plan, Lifts::out_of_the_way, fly);
    }
}

} // namespace levelcook
