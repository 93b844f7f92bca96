#include "validator/playtest/proof/solver.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <utility>

namespace levelcook {
namespace {

/// Choices of a one-way step that one question may try.
constexpr int kMostChoices = 2000;

bool includes(const Tokens& more, const Tokens& fewer) {
    for (std::size_t token = 0; token < fewer.size(); ++token)
        if (fewer[token] && !more[token]) return false;
    return true;
}

class Solver {
public:
    Solver(const Puzzle& puzzle, const Quest& quest, Rules rules)
        : puzzle_(puzzle), quest_(quest), rules_(rules) {}

    Solution run(NodeId start, const Tokens& held) && {
        if (play_on(start, held)) return {Solution::Verdict::possible, std::move(plan_)};
        return {choices_ > kMostChoices ? Solution::Verdict::too_hard
                                        : Solution::Verdict::impossible};
    }

private:
    struct Flood {
        std::vector<NodeId> nodes; ///< The nearest first.
        std::vector<bool> has;
    };

    [[nodiscard]] Flood flood(NodeId start, const Tokens& held, bool backward) const {
        Flood found{{start}, std::vector<bool>(puzzle_.node_count())};
        found.has[start] = true;
        for (std::size_t i = 0; i < found.nodes.size(); ++i) {
            const Adjacency& arcs = backward ? puzzle_.arcs_to : puzzle_.arcs_from;
            for (const std::uint32_t index : arcs[found.nodes[i]]) {
                const Puzzle::Arc& arc = puzzle_.arcs[index];
                const NodeId next = backward ? arc.from : arc.to;
                if (found.has[next] || !rules_.lets(arc) || !holds_all(held, arc.needs)) continue;
                found.has[next] = true;
                found.nodes.push_back(next);
            }
        }
        return found;
    }

    template <class Has> [[nodiscard]] bool is_done(const Tokens& held, Has has) const {
        const bool has_one =
            quest_.one_of.empty() ||
            std::ranges::any_of(quest_.one_of, [&](Token token) { return held[token]; });
        return has_one && holds_all(held, quest_.all_of) &&
               (quest_.ends_at == kNone || has(quest_.ends_at));
    }

    [[nodiscard]] bool can_take(const Puzzle::Pickup& pickup, const Tokens& held) const {
        const auto holds_it_back = [&](NumberPair pair) {
            return pair.second == pickup.token && !held[pair.first] && rules_.lets(pair.first);
        };
        return !held[pickup.token] && rules_.lets(pickup.token) && holds_all(held, pickup.needs) &&
               std::ranges::none_of(rules_.order, holds_it_back);
    }

    /// Whether it has been here before with as much, and so has failed from here.
    bool is_known_to_fail(NodeId home, const Tokens& held) {
        std::vector<Tokens>& before = tried_[home];
        if (std::ranges::any_of(before, [&](const Tokens& then) { return includes(then, held); }))
            return true;
        before.push_back(held);
        return false;
    }

    bool play_on(NodeId start, Tokens held) {
        Flood ahead;
        Flood behind;
        for (bool has_taken = true; has_taken;) {
            ahead = flood(start, held, /*backward=*/false);
            if (is_done(held, [&](NodeId node) { return ahead.has[node]; })) return true;

            behind = flood(start, held, /*backward=*/true);
            has_taken = false;
            for (const NodeId node : ahead.nodes) {
                for (const std::uint32_t index : puzzle_.pickups_at[node]) {
                    if (!behind.has[node] || !can_take(puzzle_.pickups[index], held)) continue;
                    held[puzzle_.pickups[index].token] = true;
                    plan_.push_back(index);
                    has_taken = true;
                }
            }
        }

        NodeId home = start;
        for (const NodeId node : ahead.nodes)
            if (behind.has[node]) home = std::min(home, node);
        if (is_known_to_fail(home, held)) return false;

        const Prospect prospect(puzzle_, {&start, 1}, held, rules_);
        if (!is_done(prospect.tokens(), [&](NodeId node) { return prospect.has(node); }))
            return false;
        return choose_among(ahead.nodes, held);
    }

    /// Each token that is left lies past a one-way step.
    bool choose_among(const std::vector<NodeId>& nodes, const Tokens& held) {
        const std::size_t planned = plan_.size();
        for (const NodeId node : nodes) {
            const auto is_to_take = [&](std::uint32_t index) {
                return can_take(puzzle_.pickups[index], held);
            };
            if (std::ranges::none_of(puzzle_.pickups_at[node], is_to_take)) continue;
            if (++choices_ > kMostChoices) return false;
            if (play_on(node, held)) return true;
            plan_.resize(planned);
        }
        return false;
    }

    const Puzzle& puzzle_;
    const Quest& quest_;
    Rules rules_;
    std::vector<std::uint32_t> plan_;
    std::map<NodeId, std::vector<Tokens>> tried_;
    int choices_ = 0;
};

} // namespace

Solution solve(const Puzzle& puzzle, NodeId start, const Tokens& held, const Quest& quest,
               Rules rules) {
    return Solver(puzzle, quest, rules).run(start, held);
}

// The answer is mostly yes, and a step or two away, so this touches no more than it must.
bool leads_to(const Puzzle& puzzle, NodeId from, NodeId to, const Tokens& held) {
    std::vector<NodeId> nodes{from};
    std::set<NodeId> seen{from};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const std::uint32_t index : puzzle.arcs_from[nodes[i]]) {
            const Puzzle::Arc& arc = puzzle.arcs[index];
            if (!holds_all(held, arc.needs) || !seen.insert(arc.to).second) continue;
            if (arc.to == to) return true;
            nodes.push_back(arc.to);
        }
    }
    return from == to;
}

} // namespace levelcook
