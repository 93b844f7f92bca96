// One-way steps after which the level can no longer be finished.
//
// The player who is most at risk holds least. So each one-way step is judged with just the tokens
// that it takes to get there; and again for each key, with those that it takes to get there without
// that key.

#include "validator/base/wording.hpp"
#include "validator/playtest/findings/findings.hpp"
#include "validator/playtest/findings/finishing.hpp"
#include "validator/playtest/proof/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Keys for which the level is judged again without them.
constexpr std::size_t kMostKeysLeftOut = 100;

class SoftLockFinder {
public:
    SoftLockFinder(Survey& survey, const Goals& goals)
        : survey_(survey), puzzle_(survey.puzzle), tokens_(puzzle_.tokens), goals_(goals),
          endings_(endings_of(tokens_, goals)), cells_(puzzle_.node_count()),
          has_foothold_(puzzle_.node_count()) {
        for (PlaceId id = 0; id < survey.graph.places.size(); ++id) {
            const Place& place = survey.graph.places[id];
            const NodeId node = puzzle_.node_of(id);
            cells_[node] += place.cells;
            if (place.kind != Place::Kind::end && !place.hangs()) has_foothold_[node] = true;
        }

        for (std::uint32_t index = 0; index < puzzle_.arcs.size(); ++index) {
            const Puzzle::Arc& arc = puzzle_.arcs[index];
            Tokens held = tokens_.none();
            for (const Token token : arc.needs)
                held[token] = true;
            if (!puzzle_.is_an_end(arc.to) && !leads_to(puzzle_, arc.to, arc.from, held))
                one_way_arcs_.push_back(index);
        }
    }

    void run_from(std::size_t start) {
        start_ = start;
        const NodeId node = survey_.start_nodes[start];
        if (one_way_arcs_.empty() || !choose_quest(node)) return;
        verdicts_.clear();
        judged_.clear();

        judge_all(survey_.prover.prospect_from(start, Moves::any));
        std::size_t keys = 0;
        for (Token token = 0; token < tokens_.size() && keys < kMostKeysLeftOut; ++token) {
            if (!tokens_[token].is_key) continue;
            ++keys;
            Tokens others = tokens_.all();
            others[token] = false;
            judge_all(Prospect(puzzle_, {&node, 1}, tokens_.none(), {Moves::any, &others}));
        }
    }

private:
    // To finish is to reach every plain goal, and one exit. Where no play can, as with two endings,
    // any ending will do. To die is no way out: a game may well carry on from a checkpoint.
    bool choose_quest(NodeId start) {
        const Tokens& possible = survey_.prover.prospect_from(start_, Moves::any).tokens();
        Quest whole;
        for (Token token = 0; token < tokens_.size(); ++token)
            if (goals_.proven[token] && possible[token])
                (tokens_[token].is_exit ? whole.one_of : whole.all_of).push_back(token);
        if (whole.all_of.empty() && whole.one_of.empty()) return false;

        for (const Quest& quest : {whole, Quest{.one_of = endings_}}) {
            if (!solve(puzzle_, start, tokens_.none(), quest, {Moves::any}).is_possible()) continue;
            quest_ = quest;
            return true;
        }
        return false;
    }

    bool is_stuck(NodeId node, const Tokens& held) {
        const auto [entry, is_new] = verdicts_.try_emplace({node, held});
        if (is_new)
            entry->second = solve(puzzle_, node, held, quest_, {Moves::any}).verdict ==
                            Solution::Verdict::impossible;
        return entry->second;
    }

    /// Then it leads only to a trap or a fall, which is what is reported.
    [[nodiscard]] bool is_hopeless(NodeId node) const {
        Tokens held = tokens_.all();
        for (const Token ending : endings_)
            held[ending] = false;
        const Prospect prospect(puzzle_, {&node, 1}, held, {Moves::any});
        return std::ranges::none_of(endings_,
                                    [&](Token ending) { return prospect.tokens()[ending]; });
    }

    /// As when the player slips off a ferry that stands still, and hangs on its edge over the pit.
    [[nodiscard]] bool is_part_of_a_fall(const Prospect& after) const {
        bool falls = false;
        for (NodeId node = 0; node < puzzle_.node_count(); ++node) {
            if (!after.has(node)) continue;
            if (has_foothold_[node]) return false;
            falls = falls || puzzle_.is_an_end(node);
        }
        return falls;
    }

    void judge_all(const Prospect& prospect) {
        for (const std::uint32_t index : one_way_arcs_) {
            const Puzzle::Arc& arc = puzzle_.arcs[index];
            if (!prospect.has(arc.from) || !holds_all(prospect.tokens(), arc.needs)) continue;

            const Tokens held = prospect.support_of(arc.from, arc.needs);
            if (!judged_.emplace(index, held).second || leads_to(puzzle_, arc.to, arc.from, held))
                continue;
            if (is_stuck(arc.to, held) && !is_stuck(arc.from, held) && !is_hopeless(arc.to))
                confirm(arc, held);
        }
    }

    /// What a play from before the step would have fetched, and a play from after it cannot.
    std::vector<Token> left_behind(const Puzzle::Arc& arc, const Tokens& held,
                                   const Prospect& after) {
        const Prospect before(puzzle_, {&arc.from, 1}, held, {Moves::any});
        std::vector<Token> wanted = quest_.all_of;
        const auto exit = std::ranges::find_if(quest_.one_of,
                                               [&](Token token) { return before.tokens()[token]; });
        if (exit != quest_.one_of.end()) wanted.push_back(*exit);
        std::erase_if(
            wanted, [&](Token token) { return !before.tokens()[token] || after.tokens()[token]; });

        // Only those that are out of reach themselves, and not for want of another.
        const Tokens support = before.support_of(arc.from, wanted);
        std::vector<Token> missing;
        for (Token token = 0; token < tokens_.size(); ++token) {
            if (!support[token] || after.tokens()[token]) continue;
            Tokens its_own = before.support_of(arc.from, {&token, 1});
            its_own[token] = false;
            bool wants_another = false;
            for (Token other = 0; other < tokens_.size(); ++other)
                wants_another = wants_another || (its_own[other] && !after.tokens()[other] &&
                                                  !tokens_[other].is_door);
            if (!wants_another) missing.push_back(token);
        }
        const auto is_a_door = [&](Token token) { return tokens_[token].is_door; };
        if (!std::ranges::all_of(missing, is_a_door)) std::erase_if(missing, is_a_door);

        // The goal itself may be left behind, with a key that would have opened the way back.
        if (std::ranges::any_of(missing, [&](Token token) { return tokens_[token].is_key; }))
            return missing;
        for (Token key = 0; key < tokens_.size(); ++key) {
            if (!tokens_[key].is_key || !before.tokens()[key] || after.tokens()[key]) continue;
            Tokens with_it = held;
            with_it[key] = true;
            if (!is_stuck(arc.to, with_it)) return {key};
        }
        return missing;
    }

    [[nodiscard]] std::string message_for(std::span<const Token> missing,
                                          const Prospect& after) const {
        const auto names_of = [&](std::span<const Token> tokens) {
            std::vector<std::string> names;
            for (const Token token : tokens)
                names.push_back(tokens_[token].name);
            return names;
        };
        std::vector<Token> lost = quest_.all_of;
        lost.insert(lost.end(), quest_.one_of.begin(), quest_.one_of.end());
        const std::vector<Token> all_goals = lost;
        std::erase_if(lost, [&](Token token) {
            return after.tokens()[token] || std::ranges::find(missing, token) != missing.end();
        });

        if (missing.empty())
            return "the player can get to where there is no order left in which to reach " +
                   quote_list(names_of(all_goals));
        const std::string without = quote_list(names_of(missing));
        if (lost.empty())
            return "the player can pass a point of no return before it has reached " + without;
        return fmt::format(
            "the player can pass a point of no return without {}, and can then never reach {}",
            without, quote_list(names_of(lost)));
    }

    // A key that lies in the only way is picked up whether the player means to or not. And it may
    // take more than `held` to get there, since that asks for no way back from a key.
    std::optional<Prover::Way> way_to_be_stuck(const Puzzle::Arc& arc, const Tokens& held,
                                               std::span<const Token> missing) {
        Tokens all_others = held;
        all_others.flip();
        for (Token token = 0; token < tokens_.size(); ++token)
            if (tokens_[token].is_door) all_others[token] = false;
        Tokens the_missing = tokens_.none();
        for (const Token token : missing)
            the_missing[token] = true;

        for (const Tokens* without : {&all_others, &the_missing}) {
            std::optional<Prover::Way> way = survey_.prover.way_through(start_, arc.step, without);
            if (way && is_stuck(arc.to, way->held)) return way;
        }
        return std::nullopt;
    }

    void confirm(const Puzzle::Arc& arc, const Tokens& held) {
        const Prospect after(puzzle_, {&arc.to, 1}, held, {Moves::any});
        if (is_part_of_a_fall(after)) return;

        const std::vector<Token> missing = left_behind(arc, held, after);
        NodeId widest = arc.to;
        for (NodeId node = 0; node < puzzle_.node_count(); ++node)
            if (after.has(node) && cells_[node] > cells_[widest]) widest = node;

        // One cause gives one finding: the same key, or the same place to be stuck in.
        const Token cause = missing.empty() ? kNone : missing.front();
        if (told_causes_.contains(cause) || told_places_.contains(widest)) return;

        const std::optional<Prover::Way> way = way_to_be_stuck(arc, held, missing);
        if (!way) return;
        const Prospect really(puzzle_, {&arc.to, 1}, way->held, {Moves::any});
        const std::vector<Token> really_missing = left_behind(arc, way->held, really);
        if (cause != kNone) told_causes_.insert(cause);
        told_places_.insert(widest);

        const bool names_one = !really_missing.empty();
        survey_.report(
            {.code = Code::play_soft_lock,
             .position = survey_.graph.steps[arc.step].end,
             .message = message_for(really_missing, really),
             .help = names_one ? fmt::format("add a way back, or put {} where it cannot be missed",
                                             quote(tokens_[really_missing.front()].name))
                               : "add a way back",
             .node = names_one ? tokens_[really_missing.front()].node : -1,
             .legs = way->legs});
    }

    Survey& survey_;
    const Puzzle& puzzle_;
    const TokenTable& tokens_;
    const Goals& goals_;
    std::vector<Token> endings_;
    std::vector<std::size_t> cells_;          ///< Of each node.
    std::vector<bool> has_foothold_;          ///< Whether each has more than edges to hang on.
    std::vector<std::uint32_t> one_way_arcs_; ///< To one who holds just what each needs.
    std::set<Token> told_causes_;
    std::set<NodeId> told_places_;

    // Of the start in hand.
    std::size_t start_ = 0;
    Quest quest_;
    std::map<std::pair<NodeId, Tokens>, bool> verdicts_;
    std::set<std::pair<std::uint32_t, Tokens>> judged_;
};

} // namespace

void find_soft_locks(Survey& survey, const Goals& goals) {
    if (std::ranges::none_of(goals.proven, [](bool is_proven) { return is_proven; })) return;

    SoftLockFinder finder(survey, goals);
    std::set<NodeId> done;
    for (std::size_t start = 0; start < survey.starts.size(); ++start) {
        const bool is_the_players = start == 0 || !survey.starts[start].spawn.empty();
        if (is_the_players && done.insert(survey.start_nodes[start]).second) finder.run_from(start);
    }
}

} // namespace levelcook
