#include "validator/playtest/passages.hpp"

#include "validator/base/diagnostics.hpp"
#include "validator/base/progress.hpp"
#include "validator/playtest/chains.hpp"
#include "validator/playtest/entrances.hpp"
#include "validator/playtest/moves/explorer.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/proof/puzzle.hpp"
#include "validator/playtest/proof/replay.hpp"
#include "validator/playtest/proof/stretches.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// In radii, between two passages of one sort, as along a ledge.
constexpr float kSpacingOfPassages = 8;
/// The same, around a chain that came to nothing.
constexpr float kSpacingOfFailures = 0.6F;
/// A passage is needless where a walk is at most this many times as long, and so many metres more.
constexpr float kDetourFactor = 2;
constexpr float kDetourAllowance = 3;

/// What makes two passages between the same islands different.
struct Manner {
    std::set<std::pair<Step::Kind, std::uint32_t>> feats; ///< Each with its subject.
    Setting doors;                                        ///< That must be open.

    [[nodiscard]] bool asks_no_more_than(const Manner& other) const {
        return std::ranges::includes(other.feats, feats) &&
               std::ranges::includes(other.doors, doors);
    }
    friend bool operator==(const Manner&, const Manner&) = default;
};

class PassageFinder {
public:
    PassageFinder(const Assembly& assembly, Search& search, Floors& floors)
        : graph_(search.graph), stage_(search.stage), floors_(floors), tokens_(search.stage),
          replay_(search.stage, search.atlas, tokens_, assembly.play.links) {}

    std::vector<Passage> run() {
        std::vector<Passage> passages;
        const Chains chains(graph_, stage_, floors_);
        for (const Chains::Chain& chain : chains.worth_a_look()) {
            const std::vector<StepId> steps = chains.steps_of(chain);
            if (has_a_loop(steps)) continue;

            const Manner manner = manner_of(steps);
            std::vector<Tried>& tried = tried_[{chain.from.island, chain.to.island}];
            const auto stands_for_it = [&](const Tried& other) {
                return covers(other, chain, manner);
            };
            if (std::ranges::any_of(tried, stands_for_it)) continue;

            std::optional<Passage> passage;
            if (!is_needless(chain, manner)) passage = played(chain, steps, manner);
            tried.push_back({chain.from.point, chain.to.point, manner, passage.has_value()});
            if (passage) passages.push_back(*std::move(passage));
        }
        return passages;
    }

private:
    struct Tried {
        Vec3 from;
        Vec3 to;
        Manner manner;
        bool is_kept = false;
    };

    [[nodiscard]] bool covers(const Tried& tried, const Chains::Chain& chain,
                              const Manner& manner) const {
        const float spacing =
            stage_.body.radius * (tried.is_kept ? kSpacingOfPassages : kSpacingOfFailures);
        const bool is_near = length(chain.from.point - tried.from) < spacing &&
                             length(chain.to.point - tried.to) < 2 * spacing;
        return is_near &&
               (tried.is_kept ? tried.manner.asks_no_more_than(manner) : tried.manner == manner);
    }

    /// The ways to a step and from it are found apart, so they may cross.
    [[nodiscard]] bool has_a_loop(std::span<const StepId> steps) const {
        std::set<PlaceId> passed;
        return std::ranges::any_of(
            steps, [&](StepId id) { return !passed.insert(graph_.steps[id].to).second; });
    }

    [[nodiscard]] Manner manner_of(std::span<const StepId> steps) const {
        Manner manner;
        std::set<Pose> doors;
        for (const StepId id : steps) {
            const Step& step = graph_.steps[id];
            // A drop at a run is a drop too.
            const Step::Kind kind = step.kind == Step::Kind::run_off ? Step::Kind::drop : step.kind;
            if (is_a_feat(step, stage_)) manner.feats.emplace(kind, step.subject);
            for (const Pose pose : graph_.settings[step.setting]) {
                const bool is_a_lift =
                    stage_.mechanisms[pose.mechanism].kind == Mechanism::Kind::lift;
                if (!is_a_lift && pose.stop == Mechanism::kOpen) doors.insert(pose);
                if (is_a_lift) manner.feats.emplace(Step::Kind::ride, pose.mechanism);
            }
        }
        manner.doors.assign(doors.begin(), doors.end());
        return manner;
    }

    /// A jump past a door is worth having, for when that is shut.
    [[nodiscard]] bool is_needless(const Chains::Chain& chain, const Manner& manner) {
        const bool minds_doors = !manner.feats.empty() && manner.doors.empty();
        if (minds_doors && chain.from.island != chain.to.island) return false;
        return floors_.has_walk(chain.from, chain.to,
                                kDetourFactor * chain.metres + kDetourAllowance,
                                minds_doors ? Floors::Doors::shut : Floors::Doors::open);
    }

    std::optional<Passage> played(const Chains::Chain& chain, std::span<const StepId> steps,
                                  const Manner& manner) {
        const Step& first = graph_.steps[steps.front()];
        const Moment* now = &replay_.start_midway(first.from, first.start, manner.doors);
        while (!steps.empty()) {
            const Stretch stretch = play_first_of(steps, *now, graph_, replay_);
            if (stretch.end == nullptr) return std::nullopt;
            now = stretch.end;
            steps = steps.subspan(stretch.steps);
        }

        Passage passage{chain.from, chain.to, replay_.legs_until(*now), {}};
        for (const Pose door : manner.doors)
            passage.doors.push_back(stage_.mechanisms[door.mechanism].node);

        const auto ride = manner.feats.lower_bound({Step::Kind::ride, 0});
        passage.needs_a_lift = ride != manner.feats.end() && ride->first == Step::Kind::ride;
        for (Leg& leg : passage.legs)
            if (passage.needs_a_lift && leg.object.empty())
                leg.object = stage_.mechanisms[ride->second].name;
        return passage;
    }

    const Graph& graph_;
    const Stage& stage_;
    Floors& floors_;
    TokenTable tokens_;
    Replay replay_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Tried>> tried_; ///< By islands.
};

} // namespace

Passages find_passages(const Assembly& assembly, Stage& stage, Floors& floors, unsigned threads) {
    Diagnostics of_the_playtest; // which says them, when it is asked for
    Search search(stage, usual_height_of(assembly, stage.frame), threads);
    const std::size_t places_before = search.graph.places.size();
    add_starts(assembly, search, of_the_playtest);
    add_other_spawns(assembly, search);
    add_links(assembly, search, of_the_playtest);
    if (search.graph.places.size() == places_before) return {Passages::Outcome::no_start};

    const Progress unwatched;
    Explorer(search, unwatched).explore();
    if (search.atlas.excess()) return {Passages::Outcome::too_large};
    return {.list = PassageFinder(assembly, search, floors).run()};
}

} // namespace levelcook
