#include "validator/playtest/chains.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <queue>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// In radii. A stance that is farther from the mesh is beside a wall or a drop.
constexpr float kOnTheMesh = 0.1F;
/// A pillar or a lift may be boarded from several islands, each of which needs its own links.
constexpr std::size_t kMostIslandsToAPlace = 4;
/// Metres that each step counts for beside its length, so that a chain has few.
constexpr float kToll = 0.05F;
/// The same, for a jump or a fall, so that a ladder is climbed and not leapt from.
constexpr float kTollOfAFlight = 3;
/// More metres for each up or down, so that a lift is boarded where it is level with the floor.
constexpr float kTollOfClimbing = 1;

float cost_of(const Step& step, const Stage& stage) {
    const bool flies = step.kind == Step::Kind::jump || step.kind == Step::Kind::run_off ||
                       (step.kind == Step::Kind::drop && is_a_feat(step, stage));
    const bool is_instant = step.kind == Step::Kind::teleport;
    const float climb = step.kind == Step::Kind::ride ? 0 : std::abs(step.end.z - step.start.z);
    const float way = is_instant ? 0 : length(step.end - step.start) + kTollOfClimbing * climb;
    return way + (flies ? kTollOfAFlight : kToll);
}

} // namespace

bool is_a_feat(const Step& step, const Stage& stage) {
    if (step.posture == Posture::crouched) return true;
    if (step.kind == Step::Kind::drop) return step.start.z - step.end.z > stage.body.step;
    return step.kind != Step::Kind::walk;
}

Chains::Chains(const Graph& graph, const Stage& stage, const Floors& floors)
    : graph_(graph), stage_(stage), floors_(floors), landing_of_stance_(graph.places.size()) {
    for (PlaceId id = 0; id < graph.places.size(); ++id) {
        const Place& place = graph.places[id];
        if (place.kind == Place::Kind::stance && place.footing == 0 &&
            place.posture == Posture::upright)
            landing_of_stance_[id] = floors.landing_near(stage.frame.convert(place.at.feet),
                                                         kOnTheMesh * stage.body.radius);
    }
    ways_in_ = lay_trails(Direction::from_mesh, kMostIslandsToAPlace);
    ways_out_ = lay_trails(Direction::to_mesh, 1);
}

// A trapdoor is a floor only while it is shut, and a link is there unless a door is.
bool Chains::is_usable(const Step& step) const {
    const Place& to = graph_.places[step.to];
    const auto is_a_shut_door = [&](Pose pose) {
        return stage_.mechanisms[pose.mechanism].kind == Mechanism::Kind::door &&
               pose.stop == Mechanism::kAtRest;
    };
    return step.is_sure && !step.is_struck && to.kind != Place::Kind::end &&
           std::ranges::none_of(graph_.settings[to.footing], is_a_shut_door);
}

bool Chains::is_on_mesh(PlaceId place) const {
    return graph_.places[place].kind == Place::Kind::region || landing_of_stance_[place];
}

std::optional<Landing> Chains::landing_of(PlaceId place, Vec3 feet) const {
    if (graph_.places[place].kind != Place::Kind::region) return landing_of_stance_[place];
    return floors_.landing_near(stage_.frame.convert(feet), stage_.body.radius);
}

// By Dijkstra's method, from all of the mesh at once.
std::vector<std::vector<std::uint32_t>> Chains::lay_trails(Direction direction,
                                                           std::size_t most_to_a_place) {
    const bool is_forward = direction == Direction::from_mesh;
    const auto near_place = [&](const Step& step) { return is_forward ? step.from : step.to; };
    const auto far_place = [&](const Step& step) { return is_forward ? step.to : step.from; };

    std::vector<Trail> offers;
    using Offer = std::pair<float, std::size_t>;
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> queue;
    const auto offer = [&](const Landing& landing, float metres, StepId step, std::uint32_t rest) {
        offers.push_back({landing, metres + cost_of(graph_.steps[step], stage_), step, rest});
        queue.emplace(offers.back().metres, offers.size() - 1);
    };

    std::vector<std::vector<StepId>> steps_on_from(graph_.places.size());
    for (StepId id = 0; id < graph_.steps.size(); ++id) {
        const Step& step = graph_.steps[id];
        if (!is_usable(step) || is_on_mesh(far_place(step))) continue;
        if (!is_on_mesh(near_place(step))) {
            steps_on_from[near_place(step)].push_back(id);
        } else if (const auto landing =
                       landing_of(near_place(step), is_forward ? step.start : step.end)) {
            offer(*landing, 0, id, kNone);
        }
    }

    std::vector<std::vector<std::uint32_t>> trails_of_place(graph_.places.size());
    while (!queue.empty()) {
        const Trail trail = offers[queue.top().second];
        queue.pop();
        const PlaceId place = far_place(graph_.steps[trail.step]);
        std::vector<std::uint32_t>& known = trails_of_place[place];
        const auto has_its_island = [&](std::uint32_t other) {
            return trails_[other].landing.island == trail.landing.island;
        };
        if (known.size() == most_to_a_place || std::ranges::any_of(known, has_its_island)) continue;

        known.push_back(static_cast<std::uint32_t>(trails_.size()));
        trails_.push_back(trail);
        for (const StepId next : steps_on_from[place])
            offer(trail.landing, trail.metres, next, known.back());
    }
    return trails_of_place;
}

std::vector<Chains::Chain> Chains::worth_a_look() const {
    std::vector<Chain> chains;
    for (StepId id = 0; id < graph_.steps.size(); ++id) {
        const Step& step = graph_.steps[id];
        if (!is_usable(step)) continue;

        std::optional<Landing> to;
        float metres = cost_of(step, stage_);
        if (is_on_mesh(step.to)) {
            to = landing_of(step.to, step.end);
        } else if (!ways_out_[step.to].empty()) {
            to = trails_[ways_out_[step.to].front()].landing;
            metres += trails_[ways_out_[step.to].front()].metres;
        }
        if (!to) continue;

        const auto consider = [&](const Landing& from, float metres_before, std::uint32_t lead_in) {
            if (is_a_feat(step, stage_) || from.island != to->island)
                chains.push_back({from, *to, metres_before + metres, id, lead_in});
        };
        if (const std::optional<Landing> from = landing_of(step.from, step.start))
            consider(*from, 0, kNone);
        for (const std::uint32_t trail : ways_in_[step.from])
            consider(trails_[trail].landing, trails_[trail].metres, trail);
    }
    std::ranges::stable_sort(chains, {}, &Chain::metres);
    return chains;
}

std::vector<StepId> Chains::steps_of(const Chain& chain) const {
    std::vector<StepId> steps{chain.step};
    const auto follow = [&](std::uint32_t trail) {
        for (; trail != kNone; trail = trails_[trail].rest)
            steps.push_back(trails_[trail].step);
    };
    follow(chain.lead_in);
    std::ranges::reverse(steps);

    const std::vector<std::uint32_t>& out = ways_out_[graph_.steps[chain.step].to];
    if (!out.empty()) follow(out.front());
    return steps;
}

} // namespace levelcook
