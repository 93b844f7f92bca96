#include "validator/playtest/moves/trials.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <span>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// With a lift out of its way, a move goes farther and comes to more of that lift's stops.
constexpr int kRoundsOfStops = 2;
/// Of one move. After that many, each door that it comes to is taken to be open.
constexpr int kMostRuns = 64;

Setting without(Setting setting, MechanismId id) {
    std::erase_if(setting, [&](Pose pose) { return pose.mechanism == id; });
    return setting;
}

class Trials {
public:
    Trials(Stage& stage, Atlas& atlas, const Step& plan, Lifts lifts, const Move& move)
        : stage_(stage), mechanisms_(stage.mechanisms), atlas_(atlas), graph_(atlas.graph),
          plan_(plan), lifts_(lifts), move_(move) {}

    /// With those poses, and with every other mechanism that it comes to in each of its own.
    std::vector<Trial> try_with(const Setting& setting) {
        mechanisms_.set(setting);
        Bounds trail{plan_.start, plan_.start};
        MechanismId met = first_met({&plan_.start, 1}, trail, setting);
        if (met != kNone) return try_each_stop(met, setting, trail);

        std::vector<Vec3> path{plan_.start};
        Trial trial = run(setting, path);
        trail = trial.player.trail();
        met = first_met(path, trail, setting);
        if (met != kNone) return try_each_stop(met, setting, trail);

        if (trial.has_worked) conclude(trial);
        return {std::move(trial)};
    }

private:
    Trial run(const Setting& setting, std::vector<Vec3>& path) {
        ++runs_;
        atlas_.count_trial(setting);
        Trial trial{setting, Player(stage_, plan_.start, plan_.posture), plan_};
        const bool may_be_in_the_way =
            setting != graph_.settings[graph_.places[plan_.from].footing];
        if (may_be_in_the_way && !stage_.fits(plan_.start, plan_.posture)) return trial;

        if (!mechanisms_.all().empty()) trial.player.record = &path;
        trial.has_worked = move_(trial.player, trial.step) && !trial.player.was_crushed();
        trial.player.record = nullptr;
        return trial;
    }

    void conclude(Trial& trial) {
        Step& step = trial.step;
        step.to = atlas_.arrive(trial.player);
        step.end = trial.player.feet();
        step.setting = graph_.settings.number_of(trial.setting);

        // What a walk touches, it touches where it ends.
        if (step.kind == Step::Kind::walk) return;
        std::vector<ThingId> on_the_way = trial.player.touched();
        std::erase_if(on_the_way, [&](ThingId id) { return stage_.things[id].is_door; });
        std::ranges::sort(on_the_way);
        step.touched = graph_.thing_lists.number_of(on_the_way);
    }

    /// Of those that the setting has no pose for; or `kNone`. A carrier comes before its load.
    [[nodiscard]] MechanismId first_met(std::span<const Vec3> path, const Bounds& trail,
                                        const Setting& setting) const {
        MechanismId first = kNone;
        std::size_t soonest = path.size();
        for (const MechanismId id : mechanisms_.near(stage_.surroundings_of(trail))) {
            if (has_pose_for(setting, id)) continue;
            const Bounds range = mechanisms_.range_now(id);
            for (std::size_t i = 0; i < soonest; ++i) {
                Bounds stride{path[i], path[i]};
                stride.add(path[i > 0 ? i - 1 : 0]);
                if (!overlap(stage_.surroundings_of(stride), range)) continue;
                first = id;
                soonest = i;
            }
        }
        return first;
    }

    std::vector<Trial> try_each_stop(MechanismId id, const Setting& setting, Bounds trail) {
        std::map<std::uint32_t, std::vector<Trial>> by_stop;
        for (int round = 0; round < kRoundsOfStops; ++round) {
            std::vector<std::uint32_t> stops =
                mechanisms_.stops_to_try(id, stage_.surroundings_of(trail), plan_.start, lifts_);
            if (runs_ >= kMostRuns)
                stops = {by_stop.empty() ? stops.back() : by_stop.begin()->first};
            for (const std::uint32_t stop : stops) {
                if (by_stop.contains(stop)) continue;
                by_stop[stop] = try_with(joined(setting, {{id, stop}}).value());
                for (const Trial& trial : by_stop[stop])
                    trail.add(trial.player.trail());
            }
        }
        return merged(id, std::move(by_stop));
    }

    std::vector<Trial> merged(MechanismId id, std::map<std::uint32_t, std::vector<Trial>> by_stop) {
        const auto are_alike = [&](const Trial& a, const Trial& b) {
            return a.has_worked == b.has_worked && a.step.to == b.step.to &&
                   a.step.touched == b.step.touched &&
                   without(a.setting, id) == without(b.setting, id);
        };
        const std::uint32_t first_stop = by_stop.begin()->first;
        std::vector<Trial> trials = std::move(by_stop.extract(first_stop).mapped());
        const auto is_as_the_first = [&](const auto& entry) {
            return std::ranges::equal(entry.second, trials, are_alike);
        };

        if (by_stop.empty() || !std::ranges::all_of(by_stop, is_as_the_first)) {
            for (auto& [stop, more] : by_stop)
                std::ranges::move(more, std::back_inserter(trials));
        } else if (!mechanisms_.is_free({id, first_stop})) {
            // It makes no difference. A lift stays at rest, since not all its stops were tried.
            for (Trial& trial : trials) {
                trial.setting = without(trial.setting, id);
                trial.step.setting = graph_.settings.number_of(trial.setting);
            }
        }
        return trials;
    }

    Stage& stage_;
    Mechanisms& mechanisms_;
    Atlas& atlas_;
    Graph& graph_;
    const Step& plan_;
    Lifts lifts_;
    const Move& move_;
    int runs_ = 0;
};

} // namespace

std::vector<Trial> trials_of(Stage& stage, Atlas& atlas, const Step& plan, Lifts lifts,
                             const Move& move) {
    return Trials(stage, atlas, plan, lifts, move).try_with(atlas.graph.settings[plan.setting]);
}

} // namespace levelcook
