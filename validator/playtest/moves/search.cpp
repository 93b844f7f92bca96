#include "validator/playtest/moves/search.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace levelcook {

using namespace levelpack;

bool Search::is_reversible(const Trial& trial) const {
    const Step& step = trial.step;
    const auto is_teleporter = [&](ThingId id) { return stage.things[id].teleport >= 0; };
    if (!trial.player.plays_on() || std::ranges::any_of(trial.player.touched(), is_teleporter))
        return false;

    const Place& from = graph.places[step.from];
    const Place& to = graph.places[step.to];
    if (step.kind == Step::Kind::glide)
        return from.kind == Place::Kind::held && to.kind == from.kind && step.via == step.start;
    if (step.kind != Step::Kind::walk || from.footing != to.footing) return false;

    const float level = std::min(stage.body.step, stage.rise_in_a_cell());
    const float floor = from.kind == Place::Kind::region ? step.start.z : from.at.contact.z;
    return std::abs(step.end.z - step.start.z) <= level &&
           std::abs(trial.player.stance().contact.z - floor) <= level;
}

// A door that needs no key, and is at hand, is no reason to look for another way.
Setting Search::hindrances_to(const Step& step) const {
    Setting locks = graph.locks_on(step, stage.mechanisms);
    std::erase_if(locks, [&](Pose pose) {
        const Mechanism& door = stage.mechanisms[pose.mechanism];
        if (door.kind != Mechanism::Kind::door || door.is_locked) return false;
        if (pose.stop == Mechanism::kOpen)
            return stage.reach_of(stage.thing_of(pose.mechanism)).contains(step.start);
        // A trapdoor is no floor to count on.
        return !std::ranges::binary_search(graph.settings[graph.places[step.to].footing], pose);
    });
    return locks;
}

void Search::note_way(const Step& step) {
    const Setting locks = hindrances_to(step);
    if (locks.empty()) {
        areas.lead(step.from, step.to, step.is_sure);
    } else if (std::ranges::includes(graph.settings[graph.places[step.to].footing], locks)) {
        areas.note(step.from, step.to, step.is_sure);
    }
}

std::vector<Step> Search::attempt(const Step& plan, Lifts lifts, const Move& move) {
    std::vector<Step> added;
    for (const Trial& trial : trials_of(stage, atlas, plan, lifts, move)) {
        const Step& step = trial.step;
        const auto does_as_well = [&](const Step& other) {
            return other.to == step.to && other.touched == step.touched &&
                   other.is_sure == step.is_sure && graph.locks_on(other, stage.mechanisms).empty();
        };
        const bool goes_nowhere = step.to == step.from && step.touched == 0;
        if (!trial.has_worked || goes_nowhere || std::ranges::any_of(added, does_as_well)) continue;

        added.push_back(step);
        graph.steps.push_back(step);
        if (is_reversible(trial) && graph.locks_on(step, stage.mechanisms).empty()) {
            areas.join(step.from, step.to);
            Step& back = graph.steps.emplace_back(step);
            std::swap(back.from, back.to);
            std::swap(back.start, back.end);
            back.via = back.start;
            back.aim = back.end;
        } else {
            note_way(step);
        }
    }
    return added;
}

void Search::assume(const Step& step) {
    if (step.from != step.to) graph.steps.push_back(step);
}

void Search::add(const Step& step) {
    graph.steps.push_back(step);
    note_way(step);
}

bool Search::is_undisturbed(PlaceId place, Vec3 from, Vec3 to) const {
    Bounds way{from, from};
    way.add(to);
    const Setting& footing = graph.settings[graph.places[place].footing];
    return std::ranges::all_of(stage.mechanisms.near(stage.surroundings_of(way)),
                               [&](MechanismId id) { return has_pose_for(footing, id); });
}

void Search::forget_struck_steps() {
    std::vector<NumberPair> free_steps;
    for (const Step& step : graph.steps)
        if (!step.is_struck && step.is_sure && hindrances_to(step).empty())
            free_steps.emplace_back(step.from, step.to);
    const std::vector<std::uint32_t> group_of = round_trip_groups(graph.places.size(), free_steps);

    areas = {};
    std::vector<PlaceId> first_of_group(graph.places.size(), kNone);
    for (PlaceId place = 0; place < graph.places.size(); ++place) {
        PlaceId& first = first_of_group[group_of[place]];
        if (first == kNone) first = place;
        areas.join(first, place);
    }
    for (const Step& step : graph.steps)
        if (!step.is_struck) note_way(step);
}

} // namespace levelcook
