#pragma once

// From an order of play to a way that has been played: the solver says which tokens to fetch, the
// router finds the steps to each, and the replay takes them. A step that fails is struck out, and
// another way is looked for. A door that cuts off a way when it is open is left until later.

#include "validator/base/route.hpp"
#include "validator/level/play_settings.hpp"
#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/moves/explorer.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/proof/prospect.hpp"
#include "validator/playtest/proof/puzzle.hpp"
#include "validator/playtest/proof/replay.hpp"
#include "validator/playtest/proof/router.hpp"
#include "validator/playtest/proof/solver.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace levelcook {

struct Start {
    PlaceId place = kNone;
    levelpack::Vec3 feet{};
    std::string spawn{}; ///< Empty for a point of the settings.
    int node = -1;
};

/// Why a plan came to nothing when it was played.
struct Failure {
    levelpack::Vec3 position{};
    /// A door or a teleporter that cuts off the way, once it is open.
    MechanismId opened = kNone;
};

class Prover {
public:
    struct Way {
        std::vector<Leg> legs;
        Tokens held; ///< At its end.
    };

    Prover(Search& search, Explorer& explorer, std::span<const Start> starts,
           std::span<const PlaySettings::Link> links);

    const TokenTable tokens;

    /// It is replaced by `way_to_goal` and `refresh`.
    [[nodiscard]] const Puzzle& puzzle() const { return *puzzle_; }
    /// After the graph has grown.
    void refresh();
    /// With nothing in hand.
    const Prospect& prospect_from(std::size_t start, Moves moves);

    /// By sure moves, all replayed.
    std::optional<Way> way_to_goal(std::size_t start, Token goal);
    /// By any moves, and past as few tokens as it can. It shuns those that `without` has.
    std::optional<Way> way_through(std::size_t start, StepId last, const Tokens* without = nullptr);
    /// Of the last goal.
    [[nodiscard]] std::optional<Failure> last_failure() const { return last_failure_; }
    /// Whether the last goal had too many orders of play to try them all.
    [[nodiscard]] bool has_given_up() const { return has_given_up_; }

private:
    /// What stays the same through one play.
    struct Manner {
        Moves moves;
        Tokens shunned;

        friend auto operator<=>(const Manner&, const Manner&) = default;
    };

    [[nodiscard]] Solution frugal_solution(NodeId start, const Quest& quest, Rules rules) const;
    const Moment* play(std::size_t start, const Solution& solution, const Manner& manner);
    const Moment* fetch(const Moment& from, std::uint32_t index, const Manner& manner);
    [[nodiscard]] std::vector<std::uint32_t> encounters_for(const Puzzle::Pickup& pickup,
                                                            const Tokens& held) const;
    const Moment* fetch_on_foot(const Moment& from, const Puzzle::Pickup& pickup,
                                const Manner& manner);
    /// `target` is set to the one that was gone to.
    const Moment* go_to(const Moment& from, std::span<const Router::Target> targets,
                        const Manner& manner, std::size_t& target);
    /// Null when a step fails, which is then struck.
    const Moment* follow(const Moment& from, std::span<const StepId> steps);
    std::vector<Router::Target> targets_for(std::span<const std::uint32_t> encounters);
    void strike(StepId step);
    /// When there was no way to a pickup: if a door that is open is to blame, it must wait for
    /// that.
    void learn_order(const Moment& from, const Puzzle::Pickup& pickup, const Manner& manner);

    Search& search_;
    Explorer& explorer_;
    std::span<const Start> starts_;
    Replay replay_;
    std::vector<const Moment*> first_moments_;

    std::unique_ptr<Puzzle> puzzle_;
    std::unique_ptr<GraphIndex> index_;
    std::vector<std::vector<std::uint32_t>> encounters_of_token_;
    std::map<std::pair<NodeId, Moves>, Prospect> prospects_;
    std::map<std::tuple<const Moment*, std::uint32_t, Manner>, const Moment*> fetched_;

    // The last search is kept, since the next is often from the same moment.
    std::unique_ptr<Router> router_;
    std::pair<const Moment*, Manner> routed_from_;

    std::vector<StepId> struck_steps_; ///< Since the puzzle was made.
    bool is_stale_ = false;            ///< Something has been struck since then.
    std::optional<Failure> last_failure_;
    std::vector<NumberPair> order_; ///< What the plays for the last goal have shown; see `Rules`.
    bool has_given_up_ = false;
};

} // namespace levelcook
