#pragma once

// What the findings share. Positions here are in the `PlayFrame`, and the mechanisms are at rest.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/route.hpp"
#include "validator/level/assembly.hpp"
#include "validator/playtest/atlas/atlas.hpp"
#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/proof/prospect.hpp"
#include "validator/playtest/proof/prover.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace levelcook {

/// Metres above a step. A line at that height passes over all that the player does.
inline constexpr float kOverAStep = 0.05F;

struct Finding {
    Code code{};
    levelpack::Vec3 position{};
    std::string message{}; ///< The position and the objects near it are added.
    std::string help{};
    int node = -1;            ///< What it is about.
    StepId last_step = kNone; ///< Of the way there, which is then looked for.
    std::vector<Leg> legs{};
    std::string reason{}; ///< Follows the position.
};

class Survey {
public:
    /// The prover's puzzle must not change after this.
    Survey(const Assembly& level, const levelpack::Pack& baked, const Search& search,
           Prover& its_prover, std::span<const Start> its_starts, unsigned thread_count,
           Diagnostics& findings);

    const Assembly& assembly;
    const levelpack::Pack& pack;
    const Stage& stage;
    const PlayFrame& frame;
    const Atlas& atlas;
    const Graph& graph;
    Prover& prover;
    const Puzzle& puzzle;
    const std::span<const Start> starts;
    const std::vector<NodeId> start_nodes;
    const Prospect reach; ///< From every start, by any move.
    const unsigned threads;
    Diagnostics& out;

    [[nodiscard]] bool is_reached(PlaceId place) const { return reach.has(puzzle.node_of(place)); }
    [[nodiscard]] bool can_be_taken(const Step& step) const;
    /// Around the feet, wherever they stand.
    [[nodiscard]] const levelpack::Bounds& extent() const { return extent_; }
    /// Whether `test(feet)` holds for any place that is reached in a small box.
    template <class Test>
    [[nodiscard]] bool any_reached_in(const levelpack::Bounds& box, Test test) const {
        return atlas.any_in(box, [&](PlaceId place, levelpack::Vec3 feet) {
            return is_reached(place) && test(feet);
        });
    }
    /// Whether the body gets to within `distance` of the point, on its level and with no wall
    /// between.
    [[nodiscard]] bool is_approached(levelpack::Vec3 point, float distance) const;

    /// Whether `playtest.accept` covers the position, give or take `margin`, or an `lc_accept` zone
    /// does.
    [[nodiscard]] bool is_accepted(Code code, levelpack::Vec3 position, float margin = 0) const;
    /// Whether a finding about the thing would be accepted or allowed.
    [[nodiscard]] bool is_silenced(Code code, const Thing& thing) const;
    /// Unless it is accepted.
    void report(Finding finding);
    /// " near 'a' and 'b'", or nothing.
    [[nodiscard]] std::string objects_near(levelpack::Vec3 position) const;

private:
    [[nodiscard]] std::vector<std::string> names_near(levelpack::Vec3 position) const;
    /// Names the teleporter or the link, if that is the last step of its way.
    void blame_shortcut(Finding& finding) const;

    levelpack::Bounds extent_;
    std::map<Code, std::size_t> reported_;
};

} // namespace levelcook
