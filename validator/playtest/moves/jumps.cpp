#include "validator/playtest/moves/jumps.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/moves/flight.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

// Away from an edge, one takeoff in each block of cells will do.
constexpr int kBlockBitsOnOpenGround = 2;
constexpr int kBlockBitsBesideWalls = 1;
/// Lips in one block of 4 by 4 cells count as one target.
constexpr int kBlockBitsOfTargets = 2;

/// It bounds the memory for their aims.
constexpr std::size_t kTakeoffsAtOnce = 8192;
/// Metres. No flight is aimed farther down. A straight drop has no limit.
constexpr float kDeepestAim = 100;

// Flights at one target that may fail, before it is given up for this round.
constexpr int kMostFailuresFromABlock = 2;
constexpr int kMostFailuresFromAnArea = 8;

/// Metres a second. A run that is slower is a walk.
constexpr float kSlowestRunOff = 0.5F;
/// Metres. What is nearer along the ground is straight overhead.
constexpr float kOverhead = 0.01F;
/// Metres that the body is lifted off its floor, to see whether there is room above.
constexpr float kOffTheFloor = 0.02F;

std::array<std::int64_t, 3> block_of(const Stage& stage, Vec3 point, int bits) {
    const Cell cell = stage.frame.cell_of(point);
    const float height = stage.frame.cell * static_cast<float>(1 << bits);
    return {cell.x >> bits, cell.y >> bits, lattice_index(point.z, height)};
}

/// From 0 to 1 for what is sure, the less the easier; and over 1 for the rest.
float difficulty_of(const Stage& stage, const Stance& from, const Stance& to) {
    const float radius = stage.body.radius;
    const float rise = to.contact.z - from.contact.z;
    const float distance = flat_distance(from.contact, to.contact);
    const float sunk = from.contact.z - from.feet.z; // over an edge, which costs that much height
    const float effort = std::max(distance, 2 * radius) + 2 * sunk;
    const float share = effort / (effort + carry_to(stage, rise) + radius);
    return is_within_a_jump(stage, from, to) ? share : 1 + share;
}

/// Whether the round foot could get there, by hanging out at one end and catching the other.
bool may_catch(const Stage& stage, const Stance& from, Vec3 edge) {
    const float radius = stage.body.radius;
    const float rise = edge.z - radius - from.feet.z;
    return rise < stage.body.jump &&
           flat_distance(from.feet, edge) < carry_to(stage, rise) + 2 * radius;
}

} // namespace

bool Jumps::is_on_a_ladder(PlaceId id) const {
    const Place& place = search_.graph.places[id];
    return place.kind == Place::Kind::held && !stage_.things[place.thing].is_water;
}

void Jumps::add_takeoff(PlaceId place, const Stance& at, int block_bits) {
    const auto [x, y, z] = block_of(stage_, at.contact, block_bits);
    if (blocks_with_takeoffs_.insert({x, y, z, block_bits, search_.areas.area_of(place)}).second)
        takeoffs_.push_back({place, at});
}

void Jumps::add_takeoffs(PlaceId id) {
    const Place& place = search_.graph.places[id];
    const bool can_jump = stage_.body.jump > 0;
    switch (place.kind) {
    case Place::Kind::stance:
        if (Player(stage_, place.at.feet).holder() != kNone) break; // it swims from here
        if (place.is_brink) {
            takeoffs_.push_back({id, place.at});
        } else if (can_jump && search_.is_undisturbed(id, place.at.feet, place.at.feet)) {
            add_takeoff(id, place.at, kBlockBitsBesideWalls);
        }
        break;
    case Place::Kind::held:
        if (can_jump && (place.is_brink || is_on_a_ladder(id)))
            add_takeoff(id, place.at, kBlockBitsBesideWalls);
        break;
    case Place::Kind::region: {
        if (!can_jump || Player(stage_, place.at.feet).holder() != kNone) break;
        const Bounds& box = search_.atlas.region_of(id).bounds;
        const Cell high = stage_.frame.cell_of(box.max);
        const auto add_if_own = [&](PlaceId there, Vec3 feet) {
            if (there == id) takeoffs_.push_back({id, {feet, feet}});
        };
        constexpr int kStride = 1 << kBlockBitsOnOpenGround;
        for (int y = stage_.frame.cell_of(box.min).y; y <= high.y; y += kStride)
            for (int x = stage_.frame.cell_of(box.min).x; x <= high.x; x += kStride)
                search_.atlas.for_each_in({x, y}, box.min.z, box.max.z, add_if_own);
        break;
    }
    case Place::Kind::portal:
    case Place::Kind::end: break;
    }
}

void Jumps::find_way_round(const Step& struck) {
    const float range = flat_distance(struck.start, struck.end) + carry_to(stage_, 0);
    const std::size_t count = takeoffs_.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Takeoff takeoff = takeoffs_[i];
        if (takeoff.place == kNone || length(takeoff.at.feet - struck.start) > range) continue;
        takeoffs_[i].place = kNone;
        if (flat_distance(takeoff.at.feet, struck.start) > kOverhead) takeoffs_.push_back(takeoff);
    }
    things_reached_.clear();
    encounters_noted_ = 0;
    steps_noted_ = 0;
}

void Jumps::note_things_reached() {
    const Graph& graph = search_.graph;
    for (; encounters_noted_ < graph.encounters.size(); ++encounters_noted_) {
        const Encounter& encounter = graph.encounters[encounters_noted_];
        things_reached_.emplace(search_.areas.area_of(encounter.place), encounter.thing);
    }
    for (; steps_noted_ < graph.steps.size(); ++steps_noted_) {
        const Step& step = graph.steps[steps_noted_];
        if (step.touched == 0 || step.is_struck || !step.is_sure) continue;
        const bool is_fatal = step.to == Graph::kLost || step.to == Graph::kDead;
        for (const ThingId thing : graph.thing_lists[step.touched])
            if (!is_fatal || !stage_.things[thing].is_key)
                things_reached_.emplace(search_.areas.area_of(step.from), thing);
    }
}

bool Jumps::reaches(PlaceId place, ThingId thing) {
    return things_reached_.contains({search_.areas.area_of(place), thing});
}

// Away from an edge, it could only come down on its own floor, or walk nearer first.
float Jumps::deepest_drop_from(const Takeoff& takeoff) const {
    const Place& place = search_.graph.places[takeoff.place];
    const float to_the_bottom = takeoff.at.feet.z - stage_.frame.bounds.min.z;
    const float deepest = place.is_brink ? kDeepestAim : stage_.body.height;
    return std::clamp(to_the_bottom, 0.0F, deepest);
}

void Jumps::aim_at_spots(const Takeoff& takeoff, std::vector<Aim>& aims) {
    const Vec3 feet = takeoff.at.feet;
    const float radius = stage_.body.radius;
    const float drop = deepest_drop_from(takeoff);
    nearby_.clear();
    spots_.gather(feet, carry_to(stage_, -drop - radius) + 2 * radius, feet.z - drop,
                  feet.z + stage_.body.jump + radius + search_.atlas.tiling.level_height, nearby_);

    const PlaceId area = search_.areas.area_of(takeoff.place);
    const std::size_t first = aims.size();
    for (Spot* spot : nearby_) {
        if (spot->place != kNone && search_.areas.area_of(spot->place) == area) continue;
        if (!spots_.is_usable(*spot) || !may_catch(stage_, takeoff.at, spot->at.contact)) continue;

        const Aim aim{.difficulty = difficulty_of(stage_, takeoff.at, spot->at),
                      .takeoff = takeoff,
                      .spot = spot,
                      .feet = spot->at.feet};
        if (is_worthwhile(aim)) aims.push_back(aim);
    }

    // Of the lips of one target, the easiest.
    const auto target_of = [&](const Aim& aim) {
        return std::pair(block_of(stage_, aim.feet, kBlockBitsOfTargets), aim.spot->footing);
    };
    const auto own =
        std::ranges::subrange(aims.begin() + static_cast<std::ptrdiff_t>(first), aims.end());
    std::ranges::stable_sort(
        own, {}, [&](const Aim& aim) { return std::pair(target_of(aim), aim.difficulty); });
    aims.erase(std::ranges::unique(own, {}, target_of).begin(), aims.end());
}

void Jumps::aim_at_things(const Takeoff& takeoff, std::vector<Aim>& aims) {
    const PlayerBody& body = stage_.body;
    const Vec3 feet = takeoff.at.feet;
    const float drop = deepest_drop_from(takeoff);
    const Vec3 range = Vec3{1, 1, 0} * carry_to(stage_, -drop);

    for (const ThingId id :
         stage_.things_near({feet - range - kUp * drop, feet + range + kUp * body.jump})) {
        const Thing& thing = stage_.things[id];
        if (thing.kills || thing.is_door || reaches(takeoff.place, id)) continue;
        if (thing.carrier != kNone) stage_.mechanisms.set({thing.carrier, Mechanism::kAtRest});

        const std::optional<Vec3> point =
            stage_.nearest_point(id, feet + kUp * (body.jump + body.height / 2));
        if (!point) continue;
        const float lowest_feet = stage_.reach_of(id).min.z;
        const float arm = thing.bounds.min.z - body.height - lowest_feet;
        const float longest =
            carry_to(stage_, point->z - body.height - arm - feet.z) + body.radius + arm;
        const float distance = flat_distance(feet, *point);
        if (distance > longest) continue;

        const float height = std::min(point->z - body.height / 2, feet.z + body.jump);
        aims.push_back({.difficulty = distance / longest,
                        .takeoff = takeoff,
                        .thing = id,
                        .feet = at_height(*point, height)});
    }
}

bool Jumps::is_worthwhile(const Aim& aim) {
    if (aim.spot == nullptr) return !reaches(aim.takeoff.place, aim.thing);

    const PlaceId target = spots_.place_of(*aim.spot);
    if (target == kNone) return true;
    const bool may_be_sure = aim.difficulty < 1 && !is_on_a_ladder(aim.takeoff.place);
    return search_.areas.way(aim.takeoff.place, target) <
           (may_be_sure ? Areas::Way::sure : Areas::Way::marginal);
}

Posture Jumps::posture_for(const Aim& aim) const {
    const bool ends_low = aim.spot != nullptr && aim.spot->posture == Posture::crouched;
    return ends_low ? Posture::crouched : search_.graph.places[aim.takeoff.place].posture;
}

// A few rays, which cost a hundredth of a flight, rule out what is behind a wall or a ceiling.
bool Jumps::may_have_room(const Aim& aim) const {
    const auto stands_still = [&](ObjectId object) {
        return stage_.mechanisms.carrier_of(object) == kNone;
    };
    const PlayFrame& frame = stage_.frame;
    const Capsule start =
        stage_.capsule_at(aim.takeoff.at.feet + kUp * kOffTheFloor, posture_for(aim));
    const Capsule end = stage_.capsule_at(aim.feet, posture_for(aim));
    const Vec3 target = (end.a + end.b) * 0.5F;

    const float climb = end.a.z - start.a.z - stage_.body.radius;
    const bool is_under_it =
        aim.spot != nullptr && climb > 0 && frame.sweep(start, kUp * climb, stands_still);
    if (is_under_it) return false;
    if (frame.is_clear(start.b, target, stands_still)) return true;

    // Over the edge that it starts from, or over something between.
    const Vec3 top = start.b + kUp * stage_.body.jump;
    const Vec3 halfway = at_height((top + target) * 0.5F, (3 * top.z + target.z) / 4);
    return frame.is_clear(start.b, top, stands_still) &&
           frame.is_clear(top, halfway, stands_still) &&
           frame.is_clear(halfway, target, stands_still);
}

MechanismId Jumps::door_at(Vec3 feet) const {
    for (const MechanismId id : stage_.mechanisms.near(stage_.bounds_at(feet)))
        if (stage_.mechanisms[id].kind == Mechanism::Kind::door) return id;
    return kNone;
}

bool Jumps::passes_a_door(Vec3 from, Vec3 to) const {
    if (stage_.mechanisms.all().empty()) return false;
    const float strides = std::max(std::ceil(length(to - from) / (2 * stage_.body.radius)), 1.0F);
    for (int stride = 0; stride <= static_cast<int>(strides); ++stride) {
        const Vec3 feet = from + (to - from) * (static_cast<float>(stride) / strides);
        if (door_at(feet) != kNone) return true;
    }
    return false;
}

// Each place that a door may be in is an area by itself, so those share one number.
std::int64_t Jumps::tally_area_of(PlaceId place, Vec3 feet) {
    const MechanismId door = door_at(feet);
    return door != kNone ? -1 - std::int64_t{door} : std::int64_t{search_.areas.area_of(place)};
}

std::array<Jumps::TallyKey, 2> Jumps::tally_keys_of(const Aim& aim) {
    const Vec3 start = aim.takeoff.at.feet;
    const auto [x, y, z] = aim.spot != nullptr ? block_of(stage_, aim.feet, kBlockBitsOfTargets)
                                               : std::array<std::int64_t, 3>{};
    const std::int64_t which =
        aim.spot != nullptr ? std::int64_t{aim.spot->footing} : -1 - std::int64_t{aim.thing};
    const auto [from_x, from_y, from_z] = block_of(stage_, start, kBlockBitsBesideWalls);
    const TallyKey of_block{x, y, z, which, from_x, from_y, from_z};

    // A flight through a locked door never settles whether there is a way round that. So by a door,
    // all the lips of an area that has been reached are one target.
    const std::int64_t area = tally_area_of(aim.takeoff.place, start);
    const std::int64_t is_sure = aim.difficulty < 1 ? 1 : 0;
    const PlaceId target = aim.spot != nullptr ? spots_.place_of(*aim.spot) : kNone;
    if (target == kNone || !passes_a_door(start, aim.feet))
        return {of_block, {x, y, z, which, area, is_sure, INT64_MAX}};
    return {of_block, {tally_area_of(target, aim.feet), 0, 0, 0, area, is_sure, INT64_MIN}};
}

void Jumps::try_flight(const Aim& aim, Step::Kind kind, float speed) {
    const Graph& graph = search_.graph;
    const Place& from = graph.places[aim.takeoff.place];
    const std::optional<Setting> setting = joined(
        graph.settings[from.footing], graph.settings[aim.spot != nullptr ? aim.spot->footing : 0]);
    if (!setting) return; // the same lift, at another stop

    const Vec3 way = flat(aim.feet - aim.takeoff.at.feet);
    const bool is_to_a_ladder = aim.thing != kNone && stage_.things[aim.thing].is_ladder;
    const Step plan{.kind = kind,
                    .posture = posture_for(aim),
                    .from = aim.takeoff.place,
                    .setting = search_.graph.settings.number_of(*setting),
                    .subject = is_to_a_ladder ? aim.thing : kNone,
                    .start = aim.takeoff.at.feet,
                    .aim = length(way) > kOverhead ? normalized(way) * speed : Vec3{}};
    if (kind == Step::Kind::run_off && plan.aim == Vec3{}) return;

    search_.attempt(plan, Lifts::out_of_the_way, [&](Player& player, Step& step) {
        Stance start = aim.takeoff.at;
        if (from.kind == Place::Kind::region) {
            player.fall(); // from Recast's height, which is rounded up
            start = player.stance();
            step.start = start.feet;
        }
        if (!player.plays_on() || !fly(player, step)) return false;

        const bool has_landed = player.plays_on() && player.ground();
        step.is_sure = !is_on_a_ladder(step.from) &&
                       (!has_landed || is_within_a_jump(stage_, start, player.stance()));
        return true;
    });
}

void Jumps::try_aim(const Aim& aim, const std::function<void()>& spread) {
    const Place& from = search_.graph.places[aim.takeoff.place];
    const float distance = flat_distance(aim.takeoff.at.feet, aim.feet);
    const float rise = aim.feet.z - aim.takeoff.at.feet.z;
    const float fastest = stage_.run_speed;
    const auto is_done_by = [&](Step::Kind kind, float speed) {
        try_flight(aim, kind, std::min(speed, fastest));
        spread();
        note_things_reached();
        return !is_worthwhile(aim);
    };

    const bool can_jump = stage_.body.jump > 0;
    if (from.is_brink && from.kind == Place::Kind::stance) {
        const float speed = rise < 0 ? distance / time_in_the_air(stage_, 0, rise) : kUnlimited;
        const bool may_do = speed <= fastest || !can_jump;
        if (may_do && is_done_by(Step::Kind::run_off, std::max(speed, kSlowestRunOff))) return;
    }
    if (!can_jump) return;

    // A ceiling or a wall on the way takes some of its time, which only more speed makes up for.
    const float speed = distance / time_in_the_air(stage_, stage_.body.jump, rise);
    if (!is_done_by(Step::Kind::jump, speed) && speed < fastest)
        is_done_by(Step::Kind::jump, fastest);
}

void Jumps::try_takeoffs(const std::function<void()>& spread) {
    search_.areas.join_circles();
    for (const auto& [area, thing] : std::exchange(things_reached_, {}))
        things_reached_.emplace(search_.areas.area_of(area), thing);
    note_things_reached();

    std::vector<Aim> aims;
    const std::size_t end = std::min(takeoffs_.size(), tried_ + kTakeoffsAtOnce);
    for (; tried_ < end && !search_.atlas.excess(); ++tried_) {
        const Takeoff& takeoff = takeoffs_[tried_];
        if (takeoff.place == kNone) continue;
        aim_at_spots(takeoff, aims);
        aim_at_things(takeoff, aims);
    }
    std::ranges::stable_sort(aims, {}, &Aim::difficulty);

    HashMap<TallyKey, int> failures;
    for (const Aim& aim : aims) {
        if (search_.atlas.excess()) return;
        if (!is_worthwhile(aim) || !may_have_room(aim)) continue;

        const auto [of_block, of_area] = tally_keys_of(aim);
        if (failures[of_block] >= kMostFailuresFromABlock ||
            failures[of_area] >= kMostFailuresFromAnArea)
            continue;
        try_aim(aim, spread);
        ++failures[of_block]; // after a success, no other aim at that target is worthwhile
        ++failures[of_area];
    }
}

} // namespace levelcook
