#pragma once

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/atlas/groups.hpp"
#include "validator/playtest/proof/prospect.hpp"
#include "validator/playtest/proof/puzzle.hpp"
#include "validator/playtest/proof/situation.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

namespace levelcook {

/// The graph, by where each step and encounter starts.
struct GraphIndex {
    explicit GraphIndex(const Graph& graph);

    Adjacency steps_from;
    Adjacency encounters_at;
};

/// Whether the mechanisms are so, or will be if the player waits.
bool allows(const Situation& situation, const Setting& locks, const Stage& stage,
            const TokenTable& tokens);

/// Finds the easiest steps from one place to others, while no door opens. It searches no farther
/// than it has been asked to.
class Router {
public:
    struct Target {
        PlaceId place = kNone;
        float cost = 0; ///< Of ending there, in metres of walking.
    };
    struct Path {
        std::size_t target = 0;
        std::vector<StepId> steps;
    };

    /// It goes round the tokens that `shunned` has, wherever it can.
    Router(const Graph& graph, const GraphIndex& index, const Stage& stage,
           const TokenTable& tokens, Situation situation, Moves moves, Tokens shunned);

    void start_at(PlaceId place, levelpack::Vec3 feet);
    std::optional<Path> path_to(std::span<const Target> targets);

private:
    using Entry = std::pair<float, PlaceId>;

    [[nodiscard]] bool is_shunned(ThingId thing) const;
    [[nodiscard]] float cost_of(const Step& step) const;
    void go_on_from(PlaceId place);

    const Graph& graph_;
    const GraphIndex& index_;
    const Stage& stage_;
    const TokenTable& tokens_;
    Situation situation_;
    Moves moves_;
    Tokens shunned_;

    levelpack::Vec3 first_feet_;
    std::vector<float> costs_;
    std::vector<StepId> last_steps_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

} // namespace levelcook
