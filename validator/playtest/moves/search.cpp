#include "validator/playtest/moves/search.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// A move that meets new mechanisms is tried again with them. It seldom takes a third time.
constexpr int kMostRounds = 4;
/// Metres, for rounding and for the controller's skin.
constexpr float kAroundAMove = 0.02F;

/// Around all that can have had a say in a move whose feet stayed in the box.
Bounds surroundings_of(const Stage& stage, const Bounds& feet) {
    const Vec3 step = kUp * stage.body.step;
    return grown({stage.bounds_at(feet.min).min - step, stage.bounds_at(feet.max).max + step},
                 kAroundAMove);
}

} // namespace

Search::Trial Search::run_trial(const Step& plan, const Setting& setting, const Move& move) {
    atlas.count_trial(setting);
    stage.mechanisms.set(setting);
    Trial trial{setting, Player(stage, plan.start, plan.posture), plan, {}};

    const bool may_be_in_the_way = setting != graph.settings[graph.places[plan.from].footing];
    if (may_be_in_the_way && !stage.fits(plan.start, plan.posture)) return trial;

    trial.has_worked = move(trial.player, trial.step) && !trial.player.was_crushed();
    trial.afterwards = graph.settings[atlas.footing_of(trial.player)];
    return trial;
}

void Search::conclude(Trial& trial) {
    stage.mechanisms.set(trial.setting);
    stage.mechanisms.set(trial.afterwards);
    Step& step = trial.step;
    step.to = atlas.arrive(trial.player);
    step.end = trial.player.feet();
    step.setting = graph.settings.number_of(trial.setting);

    // What a walk touches, it touches where it ends.
    if (step.kind == Step::Kind::walk) return;
    std::vector<ThingId> on_the_way = trial.player.touched();
    std::erase_if(on_the_way, [&](ThingId id) { return stage.things[id].is_door; });
    std::ranges::sort(on_the_way);
    step.touched = graph.thing_lists.number_of(on_the_way);
}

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

void Search::note_way(const Step& step) {
    const Setting locks = graph.locks_on(step, stage.mechanisms);
    if (locks.empty()) {
        areas.lead(step.from, step.to, step.is_sure);
    } else if (std::ranges::includes(graph.settings[graph.places[step.to].footing], locks)) {
        areas.note(step.from, step.to, step.is_sure);
    }
}

std::vector<Step> Search::attempt(const Step& plan, Lifts lifts, const Move& move) {
    const Setting& fixed = graph.settings[plan.setting];
    Bounds trail{plan.start, plan.start};
    std::vector<Setting> settings;
    std::vector<Trial> trials;
    for (int round = 0; round < kMostRounds; ++round) {
        std::vector<Setting> wanted =
            stage.mechanisms.settings_near(surroundings_of(stage, trail), fixed, plan.start, lifts);
        if (wanted == settings) break;

        settings = std::move(wanted);
        trials.clear();
        for (const Setting& setting : settings) {
            trials.push_back(run_trial(plan, setting, move));
            trail.add(trials.back().player.trail());
        }
    }

    for (Trial& trial : trials)
        if (trial.has_worked) conclude(trial);
    const auto is_like_the_first = [&](const Trial& trial) {
        const Step& first = trials.front().step;
        return trial.has_worked && trial.step.to == first.to && trial.step.touched == first.touched;
    };
    if (std::ranges::all_of(trials, is_like_the_first)) { // the mechanisms make no difference
        trials.erase(trials.begin() + 1, trials.end());
        // Not every stop of a lift was tried, so it stays where it was: at rest, which is free.
        Setting kept = trials.front().setting;
        std::erase_if(kept, [&](Pose pose) {
            return !stage.mechanisms.is_free(pose) && !std::ranges::binary_search(fixed, pose);
        });
        trials.front().step.setting = graph.settings.number_of(kept);
    }

    std::vector<Step> added;
    for (const Trial& trial : trials) {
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
    return std::ranges::all_of(
        stage.mechanisms.near(surroundings_of(stage, way)), [&](MechanismId id) {
            return std::ranges::binary_search(footing, id, {}, &Pose::mechanism);
        });
}

void Search::forget_struck_steps() {
    std::vector<NumberPair> free_steps;
    for (const Step& step : graph.steps)
        if (!step.is_struck && step.is_sure && graph.locks_on(step, stage.mechanisms).empty())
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
