#pragma once

// The proof. The search takes long strides and assumes what it can, so each of its steps is played
// again here: frame by frame, from just where the last one ended, with the doors and lifts as the
// play has left them.

#include "validator/base/route.hpp"
#include "validator/level/play_settings.hpp"
#include "validator/playtest/atlas/atlas.hpp"
#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/proof/puzzle.hpp"
#include "validator/playtest/proof/situation.hpp"
#include "validator/playtest/stage/player.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace levelcook {

/// A point in a play. Plays that start alike share their moments, so that part is replayed once.
struct Moment {
    const Moment* before = nullptr;
    PlaceId place = kNone;
    levelpack::Vec3 feet{};
    std::shared_ptr<const Situation> situation{};
    std::vector<Leg> pieces{}; ///< Since the moment before.
};

class Replay {
public:
    Replay(Stage& stage, const Atlas& atlas, const TokenTable& tokens,
           std::span<const PlaySettings::Link> links)
        : stage_(stage), atlas_(atlas), graph_(atlas.graph), tokens_(tokens), links_(links) {}

    const Moment& start_at(PlaceId place, levelpack::Vec3 feet);
    /// In the middle of a play: with every key in hand, and those doors open.
    const Moment& start_midway(PlaceId place, levelpack::Vec3 feet, const Setting& poses);
    /// Null when it does not work.
    const Moment* take_step(const Moment& from, StepId id);
    /// Walks straight to where a later step ends. Null unless there is plain floor all the way, and
    /// nothing on it to pick up.
    const Moment* cut_across(const Moment& from, StepId last);
    /// Stands still from the start of one ride to the end of a later one on the same deck. Null
    /// when it does not work.
    const Moment* ride_through(const Moment& from, StepId first, StepId last);
    /// Reaches the token of one of the place's encounters, and opens it if it is a door. Null when
    /// it does not work.
    const Moment* take_token(const Moment& from, const Encounter& encounter);

    /// From the start, in the pack's coordinates.
    [[nodiscard]] std::vector<Leg> legs_until(const Moment& moment) const;
    /// The same, and then a step as the search found it.
    [[nodiscard]] std::vector<Leg> legs_until(const Moment& moment, const Step& last) const;

private:
    /// Makes a move, and says whether it went as planned.
    using Act = std::function<bool(Player&)>;

    void restore(const Moment& moment);
    /// Puts a lift there, and says whether it left the player alone on its way.
    bool can_wait_for(Pose pose, levelpack::Vec3 feet);
    bool arrange(Moment& now, std::uint32_t setting);
    void note_tokens(Moment& now, std::span<const ThingId> touched);
    bool act(Moment& now, Leg piece, Posture posture, const Act& move);
    bool act_upright_if_it_can(Moment& now, const Leg& piece, const Act& move);
    bool approach(Moment& now, levelpack::Vec3 point);
    bool ride(Moment& now, const Step& step, const Act& has_worked);
    bool perform(Moment& now, const Step& step);
    [[nodiscard]] bool ends_as_planned(const Player& player, const Step& step) const;
    /// One that it can step to at once, or `kNone`.
    [[nodiscard]] PlaceId place_under(const Player& player) const;
    [[nodiscard]] bool is_near(levelpack::Vec3 feet, levelpack::Vec3 planned) const;
    [[nodiscard]] Leg piece_for(const Step& step) const;
    [[nodiscard]] Leg held_by(ThingId holder) const;

    Stage& stage_;
    const Atlas& atlas_;
    const Graph& graph_;
    const TokenTable& tokens_;
    std::span<const PlaySettings::Link> links_;
    std::deque<Moment> moments_;
    std::map<std::pair<const Moment*, StepId>, const Moment*> after_step_;
    std::map<std::pair<const Moment*, StepId>, const Moment*> after_cut_;
};

} // namespace levelcook
