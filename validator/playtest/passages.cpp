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
#include <tuple>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// In radii, between two passages of one sort, as along a ledge.
constexpr float kSpacingOfPassages = 8;
/// The same, around a chain that came to nothing.
constexpr float kSpacingOfFailures = 0.6F;
/// A passage is needless where a walk is at most this many times as long, and so many metres more.
constexpr float kDetourFactor = 1.5F;
constexpr float kDetourAllowance = 2;

/// What makes two passages between the same islands different.
struct Manner {
    std::set<std::pair<Step::Kind, std::uint32_t>> feats; ///< Each with its subject.
    Setting doors;                                        ///< That must be open.

    friend auto operator<=>(const Manner&, const Manner&) = default;
};

class PassageFinder {
public:
    PassageFinder(const Assembly& assembly, Search& search, Floors& floors)
        : graph_(search.graph), stage_(search.stage), floors_(floors), tokens_(search.stage),
          replay_(search.stage, search.atlas, tokens_, assembly.play.links),
          spacing_(kSpacingOfPassages * stage_.body.radius) {}

    std::vector<Passage> run() {
        std::vector<Passage> passages;
        const Chains chains(graph_, stage_, floors_);
        for (const Chains::Chain& chain : chains.worth_a_look()) {
            const std::vector<StepId> steps = chains.steps_of(chain);
            const Manner manner = manner_of(steps);
            std::vector<Tried>& alike = tried_[{chain.from.island, chain.to.island, manner}];
            if (std::ranges::any_of(alike, [&](const Tried& other) { return other.covers(chain); }))
                continue;

            std::optional<Passage> passage;
            if (!is_needless(chain, manner)) passage = played(chain, steps, manner);
            alike.push_back({chain.from.point, chain.to.point,
                             passage ? spacing_ : kSpacingOfFailures * stage_.body.radius});
            if (passage) passages.push_back(*std::move(passage));
        }
        return passages;
    }

private:
    struct Tried {
        Vec3 from;
        Vec3 to;
        float spacing = 0; ///< Metres.

        [[nodiscard]] bool covers(const Chains::Chain& chain) const {
            return length(chain.from.point - from) < spacing &&
                   length(chain.to.point - to) < 2 * spacing;
        }
    };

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
        return passage;
    }

    const Graph& graph_;
    const Stage& stage_;
    Floors& floors_;
    TokenTable tokens_;
    Replay replay_;
    float spacing_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, Manner>, std::vector<Tried>> tried_;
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
