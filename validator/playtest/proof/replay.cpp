#include "validator/playtest/proof/replay.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/moves/flight.hpp"
#include "validator/playtest/moves/glide.hpp"
#include "validator/playtest/moves/ride.hpp"
#include "validator/playtest/moves/walk.hpp"
#include "validator/playtest/proof/crossing.hpp"
#include "validator/playtest/proof/legs.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

namespace levelcook {

using namespace levelpack;

namespace {

/// A door or a lift that takes over ten minutes is run faster.
constexpr int kLongestWait = 36'000; // frames
/// In cells. A step that ends farther from where the search's did has failed.
constexpr float kLeeway = 1.5F;
/// Metres by which a straight walk may be pushed off its line.
constexpr float kMostSwerve = 0.02F;
/// At a lift that the player waits for. Even a thin wall is then met on its way past.
constexpr int kLooksBetweenStops = 4;

} // namespace

const Moment& Replay::start_at(PlaceId place, Vec3 feet) {
    Moment& start = moments_.emplace_back(Moment{.place = place, .feet = feet});
    start.situation = std::make_shared<Situation>(
        Situation{tokens_.none(), std::vector(stage_.mechanisms.all().size(), Mechanism::kAtRest)});
    start.pieces.push_back({.points = {feet, feet}});
    restore(start);
    note_tokens(start, Player(stage_, feet).touched());
    return start;
}

const Moment& Replay::start_midway(PlaceId place, Vec3 feet, const Setting& poses) {
    Situation situation{tokens_.all(),
                        std::vector(stage_.mechanisms.all().size(), Mechanism::kAtRest)};
    for (const Pose pose : poses)
        situation.stops[pose.mechanism] = pose.stop;
    return moments_.emplace_back(
        Moment{.place = place,
               .feet = feet,
               .situation = std::make_shared<Situation>(std::move(situation)),
               .pieces = {{.points = {feet, feet}}}});
}

void Replay::restore(const Moment& moment) {
    for (MechanismId id = 0; id < moment.situation->stops.size(); ++id)
        stage_.mechanisms.set({id, moment.situation->stops[id]});
}

bool Replay::can_wait_for(Pose pose, Vec3 feet) {
    Mechanisms& mechanisms = stage_.mechanisms;
    const Mechanism& lift = mechanisms[pose.mechanism];
    const std::uint32_t first = mechanisms.stop_of(pose.mechanism);
    const Posture posture = stage_.lowest_posture();
    const auto is_safe = [&] {
        const auto kills = [&](ThingId id) {
            return stage_.things[id].kills && stage_.touches(id, feet, posture);
        };
        return stage_.fits(feet, posture) &&
               std::ranges::none_of(stage_.things_near({feet, feet}), kills);
    };

    bool is_left_alone = true;
    for (std::uint32_t stop = std::min(first, pose.stop);
         stop < std::max(first, pose.stop) && is_left_alone; ++stop) {
        Bounds swept = lift.stops[stop].bounds;
        swept.add(lift.stops[stop + 1].bounds);
        if (!overlap(swept, stage_.bounds_at(feet))) continue;
        for (int look = 1; look <= kLooksBetweenStops && is_left_alone; ++look) {
            mechanisms.set_time(pose.mechanism,
                                std::lerp(lift.stops[stop].seconds, lift.stops[stop + 1].seconds,
                                          static_cast<float>(look) / kLooksBetweenStops));
            is_left_alone = is_safe();
        }
    }
    mechanisms.set(pose);
    return is_left_alone && is_safe();
}

// The player waits until each lift is where it is wanted.
bool Replay::arrange(Moment& now, std::uint32_t setting) {
    for (const Pose pose : graph_.settings[setting]) {
        if (now.situation->stops[pose.mechanism] == pose.stop) continue;
        const bool is_a_lift = stage_.mechanisms[pose.mechanism].kind == Mechanism::Kind::lift;
        if (!is_a_lift || !holds_all(now.situation->held, tokens_.needs_of(pose))) return false;

        auto changed = std::make_shared<Situation>(*now.situation);
        changed->stops[pose.mechanism] = pose.stop;
        now.situation = std::move(changed);
        if (!can_wait_for(pose, now.feet)) return false;
    }
    return true;
}

// A door is opened only on purpose.
void Replay::note_tokens(Moment& now, std::span<const ThingId> touched) {
    for (const ThingId thing : touched) {
        const Token token = tokens_.token_of(thing);
        if (token == kNone || now.situation->held[token]) continue;
        const MechanismId mechanism = stage_.things[thing].mechanism;
        const bool is_shut = stage_.things[thing].is_door &&
                             stage_.mechanisms.stop_of(mechanism) != Mechanism::kOpen;
        if (is_shut || !holds_all(now.situation->held, tokens_.needs_of(thing))) continue;

        auto changed = std::make_shared<Situation>(*now.situation);
        changed->held[token] = true;
        if (stage_.things[thing].is_door) changed->stops[mechanism] = Mechanism::kOpen;
        for (MechanismId id = 0; id < changed->stops.size(); ++id) {
            const Pose working{id, Mechanism::kOpen};
            const bool is_teleporter = stage_.mechanisms[id].kind == Mechanism::Kind::teleporter;
            if (is_teleporter && holds_all(changed->held, tokens_.needs_of(working))) {
                changed->stops[id] = working.stop;
                stage_.mechanisms.set(working);
            }
        }
        now.situation = std::move(changed);
    }
}

bool Replay::act(Moment& now, Leg piece, Posture posture, const Act& move) {
    std::vector<Vec3> frames{now.feet};
    Player player(stage_, now.feet, posture);
    player.record = &frames;
    if (!move(player) || player.was_crushed()) return false;

    if (piece.kind == Leg::Kind::walk && posture == Posture::crouched)
        piece.kind = Leg::Kind::crouch;
    if (piece.kind == Leg::Kind::walk && player.holder() != kNone) piece = held_by(player.holder());
    if (frames.size() == 1) frames.push_back(now.feet);
    piece.points = simplified(frames);
    now.pieces.push_back(std::move(piece));
    now.feet = player.feet();
    note_tokens(now, player.touched());
    return true;
}

bool Replay::act_upright_if_it_can(Moment& now, const Leg& piece, const Act& move) {
    if (!stage_.can_crouch()) return act(now, piece, Posture::upright, move);
    return (stage_.fits(now.feet) && act(now, piece, Posture::upright, move)) ||
           act(now, piece, Posture::crouched, move);
}

bool Replay::is_near(Vec3 feet, Vec3 planned) const {
    return flat_distance(feet, planned) <= kLeeway * stage_.frame.cell &&
           std::abs(feet.z - planned.z) <= stage_.body.step + stage_.body.radius;
}

Leg Replay::held_by(ThingId holder) const {
    const Thing& thing = stage_.things[holder];
    return {.kind = thing.is_water ? Leg::Kind::swim : Leg::Kind::climb, .object = thing.name};
}

bool Replay::approach(Moment& now, Vec3 point) {
    const Place& place = graph_.places[now.place];
    if (place.kind == Place::Kind::portal || now.feet == point) return true;
    if (place.kind == Place::Kind::held) {
        return act_upright_if_it_can(now, held_by(place.thing), [&](Player& player) {
            glide_to(player, point);
            return player.plays_on() && is_near(player.feet(), point);
        });
    }

    const std::vector<Vec3> corners = place.kind == Place::Kind::region
                                          ? way_across(stage_, atlas_, now.place, now.feet, point)
                                          : std::vector{point};
    return act_upright_if_it_can(now, {}, [&](Player& player) {
        for (const Vec3 corner : corners)
            run_to(player, corner);
        come_down(player);
        if (player.holder() != kNone && !player.ground()) glide_to(player, point); // to the bottom
        return player.plays_on() && is_near(player.feet(), point);
    });
}

bool Replay::ends_as_planned(const Player& player, const Step& step) const {
    const Place& to = graph_.places[step.to];
    switch (player.fate()) {
    case Player::Fate::lost: return step.to == Graph::kLost;
    case Player::Fate::killed: return step.to == Graph::kDead;
    case Player::Fate::teleported:
        return to.kind == Place::Kind::portal && to.thing == player.cause_of_fate();
    case Player::Fate::plays_on: break;
    }
    if (to.kind == Place::Kind::end || to.kind == Place::Kind::portal) return false;

    // With room overhead for one of the two, the upright body gets near a low place and not into
    // it.
    const bool is_stopped = to.posture == Posture::crouched && player.posture == Posture::upright;
    return !is_stopped && is_near(player.feet(), step.end);
}

Leg Replay::piece_for(const Step& step) const {
    const bool falls_far = step.start.z - step.end.z > stage_.body.step;
    switch (step.kind) {
    case Step::Kind::walk: return {};
    case Step::Kind::drop: return {.kind = falls_far ? Leg::Kind::drop : Leg::Kind::walk};
    case Step::Kind::run_off: return {.kind = Leg::Kind::drop};
    case Step::Kind::jump: return {.kind = Leg::Kind::jump};
    case Step::Kind::glide: return held_by(step.subject);
    case Step::Kind::ride:
        return {.kind = Leg::Kind::ride,
                .object = std::string(stage_.mechanisms[step.subject].name)};
    case Step::Kind::teleport:
        return {.kind = Leg::Kind::teleport, .object = stage_.things[step.subject].name};
    case Step::Kind::link: return {.kind = Leg::Kind::link, .object = links_[step.subject].name};
    }
    return {};
}

bool Replay::ride(Moment& now, const Step& step, const Act& has_worked) {
    const Pose to{step.subject, step.stop};
    const bool has_ridden = act(now, piece_for(step), step.posture, [&](Player& player) {
        wait_for(player, stage_.mechanisms, to, kLongestWait);
        return has_worked(player);
    });
    auto changed = std::make_shared<Situation>(*now.situation);
    changed->stops[to.mechanism] = to.stop;
    now.situation = std::move(changed);
    return has_ridden;
}

bool Replay::perform(Moment& now, const Step& step) {
    Leg piece = piece_for(step);
    const auto checked = [&](auto move) {
        return [&, move](Player& player) {
            move(player);
            come_down(player);
            return ends_as_planned(player, step);
        };
    };

    switch (step.kind) {
    case Step::Kind::walk:
    case Step::Kind::drop:
        return act_upright_if_it_can(now, piece,
                                     checked([&](Player& player) { run_to(player, step.aim); }));
    case Step::Kind::jump:
    case Step::Kind::run_off:
        return act(now, piece, step.posture, [&](Player& player) {
            Step flown = step;
            return fly(player, flown) && ends_as_planned(player, step);
        });
    case Step::Kind::glide:
        return act_upright_if_it_can(now, piece, checked([&](Player& player) {
                                         glide_to(player, step.via);
                                         glide_to(player, step.aim);
                                         player.takes_ladders =
                                             graph_.places[step.to].kind == Place::Kind::held;
                                     }));
    case Step::Kind::ride: return ride(now, step, checked([](Player& /*player*/) {}));
    case Step::Kind::teleport:
    case Step::Kind::link: {
        const Vec3 arrival = step.kind == Step::Kind::link ? step.end : step.start;
        piece.points = {now.feet, arrival};
        now.pieces.push_back(piece);
        now.feet = arrival;
        const bool falls_far = arrival.z - step.end.z > stage_.body.step;
        return act_upright_if_it_can(now, {.kind = falls_far ? Leg::Kind::drop : Leg::Kind::walk},
                                     checked([](Player& /*player*/) {}));
    }
    }
    return false;
}

const Moment* Replay::take_step(const Moment& from, StepId id) {
    const auto [entry, is_new] = after_step_.try_emplace({&from, id});
    if (!is_new) return entry->second;

    const Step& step = graph_.steps[id];
    Moment now{
        .before = &from, .place = from.place, .feet = from.feet, .situation = from.situation};
    restore(now);
    if (!approach(now, step.start) || !arrange(now, step.setting) || !perform(now, step))
        return nullptr;

    now.place = step.to;
    entry->second = &moments_.emplace_back(std::move(now));
    return entry->second;
}

const Moment* Replay::cut_across(const Moment& from, StepId last) {
    const auto [entry, is_new] = after_cut_.try_emplace({&from, last});
    if (!is_new) return entry->second;

    const Step& step = graph_.steps[last];
    Moment now{.before = &from, .place = step.to, .feet = from.feet, .situation = from.situation};
    restore(now);
    const Vec3 way = flat(step.end - from.feet);
    const Vec3 beside = normalized(cross(way, kUp)) * stage_.body.radius;
    const auto has_floor = [&](Vec3 feet) {
        const Vec3 knee = kUp * (stage_.body.step + stage_.body.radius);
        return !stage_.frame.is_clear(feet + knee, feet - knee);
    };
    const auto keeps_to_the_line = [&](Vec3 feet) {
        return std::abs(dot(feet - from.feet, normalized(beside))) < kMostSwerve &&
               has_floor(feet + beside) && has_floor(feet - beside);
    };
    const auto run = [&](Player& player) {
        run_to(player, step.end);
        return player.ground() && player.holder() == kNone && ends_as_planned(player, step) &&
               flat_distance(player.feet(), step.end) < kMostSwerve &&
               std::ranges::all_of(*player.record, keeps_to_the_line);
    };
    if (!stage_.fits(from.feet) || !act(now, {}, Posture::upright, run)) return nullptr;
    if (now.situation != from.situation) return nullptr;

    entry->second = &moments_.emplace_back(std::move(now));
    return entry->second;
}

const Moment* Replay::ride_through(const Moment& from, StepId first, StepId last) {
    const auto [entry, is_new] = after_cut_.try_emplace({&from, last});
    if (!is_new) return entry->second;

    const Step& boarding = graph_.steps[first];
    const Step& step = graph_.steps[last];
    Moment now{
        .before = &from, .place = from.place, .feet = from.feet, .situation = from.situation};
    restore(now);
    const auto stays_on = [&](Player& player) {
        return player.plays_on() && player.ground() &&
               stage_.mechanisms.carrier_of(*player.ground()) == step.subject;
    };
    if (!approach(now, boarding.start) || !arrange(now, boarding.setting) ||
        !ride(now, step, stays_on))
        return nullptr;

    now.place = step.to;
    if (!approach(now, step.end) || now.situation->held != from.situation->held) return nullptr;
    entry->second = &moments_.emplace_back(std::move(now));
    return entry->second;
}

PlaceId Replay::place_under(const Player& player) const {
    if (!player.ground()) return kNone;
    const MechanismId carrier = stage_.mechanisms.carrier_of(*player.ground());
    const Setting footing = stage_.mechanisms.poses_under(carrier);

    const Vec3 feet = player.feet();
    const Vec3 around{stage_.frame.cell, stage_.frame.cell, stage_.body.radius};
    PlaceId found = kNone;
    const auto will_do = [&](PlaceId id, Vec3 there) {
        const Place& place = graph_.places[id];
        if (graph_.settings[place.footing] != footing || !stage_.fits(there, place.posture))
            return false;
        found = id;
        return stage_.frame.is_clear(feet + kUp * around.z, there + kUp * around.z);
    };
    return atlas_.any_in({feet - around, feet + around}, will_do) ? found : kNone;
}

const Moment* Replay::take_token(const Moment& from, const Encounter& encounter) {
    const Place& place = graph_.places[from.place];
    const Thing& thing = stage_.things[encounter.thing];
    const Token token = tokens_.token_of(encounter.thing);
    Moment now{
        .before = &from, .place = from.place, .feet = from.feet, .situation = from.situation};
    restore(now);
    if (!approach(now, place.kind == Place::Kind::region ? now.feet : place.at.feet))
        return nullptr;
    if (!arrange(now, encounter.setting)) return nullptr;

    const bool is_at_hand = stage_.touches(encounter.thing, now.feet, place.posture);
    if (is_at_hand && thing.is_door &&
        holds_all(now.situation->held, tokens_.needs_of(encounter.thing))) {
        const auto open = [&](Player& player) {
            player.takes_ladders = place.kind == Place::Kind::held;
            wait_for(player, stage_.mechanisms, {thing.mechanism, Mechanism::kOpen}, kLongestWait);
            come_down(player);
            if (!player.plays_on()) return false;

            const bool was_on_it = has_pose_for(graph_.settings[place.footing], thing.mechanism);
            if (!was_on_it && is_near(player.feet(), place.at.feet)) return true;
            now.place = place_under(player); // it has been pushed, carried or dropped
            return now.place != kNone;
        };
        if (!act(now, {.kind = Leg::Kind::open, .object = thing.name}, place.posture, open))
            return nullptr;
    }
    if (is_at_hand) note_tokens(now, {&encounter.thing, 1});
    return now.situation->held[token] ? &moments_.emplace_back(std::move(now)) : nullptr;
}

std::vector<Leg> Replay::legs_until(const Moment& moment) const {
    std::vector<Leg> pieces;
    for (const Moment* at = &moment; at != nullptr; at = at->before)
        pieces.insert(pieces.end(), at->pieces.rbegin(), at->pieces.rend());
    std::ranges::reverse(pieces);

    std::vector<Leg> legs = joined_legs(pieces);
    for (Leg& leg : legs)
        for (Vec3& point : leg.points)
            point = stage_.frame.convert(point);
    return legs;
}

std::vector<Leg> Replay::legs_until(const Moment& moment, const Step& last) const {
    Leg piece = piece_for(last);
    piece.points = {moment.feet, last.start, last.end};
    if (last.kind == Step::Kind::drop) piece.points.insert(piece.points.end() - 1, last.aim);
    return legs_until(Moment{.before = &moment, .pieces = {piece}});
}

} // namespace levelcook
