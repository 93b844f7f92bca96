#include "validator/playtest/atlas/atlas.hpp"

#include "validator/base/parallel.hpp"

#include <cassert>
#include <cmath>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Over 4 square kilometres for the usual body, and under 2 GB of memory.
constexpr std::size_t kMostTiles = 4500;
constexpr std::size_t kMostPlaces = 4'000'000;
constexpr std::size_t kMostHeldPlaces = 300'000;
/// A few seconds' worth.
constexpr std::size_t kMostTrialsNearOne = 600'000;

// A level in centimetres, or a plane that was meant to catch those who fall, is vast and has next
// to no triangles. It is refused much sooner: at about a square kilometre, or a few seconds.
constexpr std::size_t kMostTrianglesOfBareTile = 24;
constexpr std::size_t kPlacesLikeATile = 200; // in time and in memory
constexpr std::size_t kMostWorkOnBareGround = 1000 * kPlacesLikeATile;

/// Metres. Two stances in a cell are one when what they stand on differs in height by less, or by
/// less than half a step.
constexpr float kSameHeight = 0.05F;
/// Metres. A held body is at the top when it would not be held this much higher.
constexpr float kNearTheTop = 0.05F;
/// In radii: over a kilometre for the usual body.
constexpr float kLongestStride = 4096;

bool is_bare(const Tile& tile) { return tile.triangles <= kMostTrianglesOfBareTile; }

} // namespace

void Atlas::make_tiles(std::vector<LatticeKey> keys) {
    std::erase_if(keys, [&](const LatticeKey& key) { return sheet_of_key_.contains(key); });
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

    std::vector<Tile> made(keys.size());
    parallel_for(keys.size(), threads_,
                 [&](std::size_t i) { made[i] = make_tile(stage_, tiling, keys[i]); });

    for (std::size_t i = 0; i < keys.size(); ++i) {
        Sheet& sheet = sheets_.emplace_back(Sheet{.key = keys[i], .tile = std::move(made[i])});
        sheet.place_of_region.assign(sheet.tile.regions.size(), kNone);
        sheet_of_key_[sheet.key] = &sheet;
        if (sheet.tile.triangles == 0) continue;

        ++tiles_with_ground_;
        const std::size_t layers = (sheet.tile.floors.size() + kCellsInTile - 1) / kCellsInTile;
        if (is_bare(sheet.tile)) work_on_bare_ground_ += kPlacesLikeATile * (1 + layers) / 2;
    }
}

Atlas::Sheet& Atlas::made_sheet(const LatticeKey& key) {
    if (const auto found = sheet_of_key_.find(key); found != sheet_of_key_.end())
        return *found->second;
    make_tiles({key});
    return sheets_.back();
}

const Atlas::Sheet* Atlas::find_sheet(const LatticeKey& key) const {
    const auto found = sheet_of_key_.find(key);
    return found == sheet_of_key_.end() ? nullptr : found->second;
}

std::optional<Atlas::Excess> Atlas::excess() const {
    if (work_on_bare_ground_ > kMostWorkOnBareGround) return Excess::bare_ground;
    if (tiles_with_ground_ > kMostTiles || graph.places.size() > kMostPlaces) return Excess::area;
    if (held_places_.size() > kMostHeldPlaces) return Excess::water;
    if (busiest_mechanism_ != kNone && trials_near_[busiest_mechanism_] > kMostTrialsNearOne)
        return Excess::moving;
    return std::nullopt;
}

void Atlas::count_trial(const Setting& setting) {
    for (const Pose pose : setting) {
        const std::size_t count = ++trials_near_[pose.mechanism];
        if (busiest_mechanism_ == kNone || count > trials_near_[busiest_mechanism_])
            busiest_mechanism_ = pose.mechanism;
    }
}

PlaceId Atlas::add(const Place& place) {
    graph.places.push_back(place);
    return static_cast<PlaceId>(graph.places.size() - 1);
}

PlaceId Atlas::arrive(const Player& player) {
    switch (player.fate()) {
    case Player::Fate::lost: return Graph::kLost;
    case Player::Fate::killed: return Graph::kDead;
    case Player::Fate::teleported: {
        const ThingId teleporter = player.cause_of_fate();
        const auto [entry, is_new] = portals_.try_emplace(teleporter);
        if (is_new)
            entry->second =
                add({.kind = Place::Kind::portal, .at = player.stance(), .thing = teleporter});
        return entry->second;
    }
    case Player::Fate::plays_on: break;
    }
    const bool is_held = !player.ground() && player.holder() != kNone;
    return is_held ? arrive_held(player) : arrive_standing(player);
}

std::uint32_t Atlas::footing_of(const Player& player) {
    if (!player.ground()) return 0;
    const MechanismId carrier = stage_.mechanisms.carrier_of(*player.ground());
    return carrier == kNone ? 0 : graph.settings.number_of(stage_.mechanisms.poses_under(carrier));
}

PlaceId Atlas::enter_open_ground(Cell cell, float height) {
    LatticeKey key = tiling.key_of(cell, height - height_tolerance());
    for (const int top = tiling.layer_of(height + height_tolerance()); key[2] <= top; ++key[2]) {
        Sheet& sheet = made_sheet(key);
        for (const Tile::Floor floor : sheet.tile.floors_at(cell)) {
            if (std::abs(sheet.tile.height_of(floor) - height) > height_tolerance()) continue;
            PlaceId& place = sheet.place_of_region[floor.region];
            if (place != kNone) return place;

            const Tile::Region& region = sheet.tile.regions[floor.region];
            place = add({.kind = Place::Kind::region,
                         .at = {region.somewhere, region.somewhere},
                         .cells = region.cells});
            region_of_place_[place] = &region;
            sheet.reached.add(region.bounds);
            return place;
        }
    }
    return kNone;
}

const Tile::Region& Atlas::region_of(PlaceId place) const { return *region_of_place_.at(place); }

// Hanging on a ledge and standing below it may share a cell, and must not be taken for one place.
// Nor must a stance that a door would be in, and one that is clear of it.
PlaceId Atlas::find_standing(const Stance& stance, std::uint32_t footing) const {
    const float same_height = std::max(stage_.body.step / 2, kSameHeight);
    const float reach = height_tolerance() + same_height;
    PlaceId found = kNone;
    const auto consider = [&](PlaceId id, Vec3 feet) {
        const Place& place = graph.places[id];
        if (place.footing != footing || found != kNone) return;
        if (place.kind == Place::Kind::region) {
            if (std::abs(feet.z - stance.feet.z) <= height_tolerance()) found = id;
        } else if (std::abs(place.at.contact.z - stance.contact.z) <= same_height) {
            const bool is_near_mechanism = !stage_.mechanisms.near(stage_.bounds_at(feet)).empty();
            if (!is_near_mechanism || stage_.fits(feet, place.posture)) found = id;
        }
    };
    for_each_in(stage_.frame.cell_of(stance.feet), stance.feet.z - reach, stance.feet.z + reach,
                consider);
    return found;
}

bool Atlas::is_beside_a_drop(const Stance& stance) const {
    const float lift = stage_.body.radius;
    const float depth = lift + stage_.body.step + 2 * stage_.rise_in_a_cell();
    return std::ranges::any_of(kSides, [&](Cell side) {
        const Vec3 beside = stance.feet + direction_of(side) * stage_.frame.cell + kUp * lift;
        return stage_.frame.is_clear(beside, beside - kUp * depth);
    });
}

PlaceId Atlas::arrive_standing(const Player& player) {
    const Stance stance = player.stance();
    const Cell cell = stage_.frame.cell_of(stance.feet);
    const std::uint32_t footing = footing_of(player);
    if (footing == 0)
        if (const PlaceId region = enter_open_ground(cell, stance.feet.z); region != kNone)
            return region;
    if (const PlaceId known = find_standing(stance, footing); known != kNone) return known;

    Sheet& sheet = made_sheet(tiling.key_of(cell, stance.contact.z));
    if (sheet.first_stance.empty()) sheet.first_stance.assign(kCellsInTile, kNone);
    if (is_bare(sheet.tile) && footing == 0) ++work_on_bare_ground_;
    sheet.reached.add(stance.feet);

    const bool can_stand = player.posture == Posture::upright || stage_.fits(stance.feet);
    PlaceId& first = sheet.first_stance[index_in_tile(cell)];
    first = add({.posture = can_stand ? Posture::upright : Posture::crouched,
                 .is_brink = is_beside_a_drop(stance),
                 .at = stance,
                 .cells = 1,
                 .footing = footing,
                 .next_in_cell = first});
    return first;
}

// It doubles for as long as the strides on every side would meet nothing.
float Atlas::stride_at(Vec3 feet, ThingId holder) const {
    float stride = stage_.body.radius;
    if (!stage_.things[holder].is_water) return stride;

    const auto is_something_else = [&](ThingId id) { return !stage_.things[id].is_water; };
    while (stride < kLongestStride * stage_.body.radius) {
        constexpr float kReachOfTwice = 3; // a stride and a half, to the far side of the next box
        const Vec3 around = Vec3{1, 1, 0} * (kReachOfTwice * stride);
        const Bounds of_feet{feet - around, feet + around};
        const Bounds of_body{stage_.bounds_at(of_feet.min).min, stage_.bounds_at(of_feet.max).max};
        if (!stage_.frame.is_empty(of_body) || !stage_.mechanisms.near(of_body).empty()) break;
        if (std::ranges::any_of(stage_.things_near(of_feet), is_something_else)) break;

        const Vec3 size = stage_.things[holder].bounds.size();
        if (2 * stride > std::min(size.x, size.y) / kReachOfTwice) break;
        stride *= 2;
    }
    return stride;
}

Atlas::HeldKey Atlas::held_key(Vec3 feet, float stride, bool is_top) const {
    return {lattice_index(feet.x, stride), lattice_index(feet.y, stride),
            lattice_index(feet.z, stage_.body.radius),
            static_cast<std::int32_t>(std::lround(stride / stage_.body.radius)), is_top ? 1 : 0};
}

PlaceId Atlas::find_held(Vec3 feet, float stride, bool is_top) const {
    const auto found = held_places_.find(held_key(feet, stride, is_top));
    return found == held_places_.end() ? kNone : found->second;
}

PlaceId Atlas::arrive_held(const Player& player) {
    const Vec3 feet = player.feet();
    const ThingId holder = player.holder();
    assert(holder != kNone);
    const bool is_top = !stage_.touches(holder, feet + kUp * kNearTheTop, player.posture);

    const auto [entry, is_new] =
        held_places_.try_emplace(held_key(feet, stride_at(feet, holder), is_top));
    if (is_new) {
        const bool can_stand = player.posture == Posture::upright || stage_.fits(feet);
        entry->second = add({.kind = Place::Kind::held,
                             .posture = can_stand ? Posture::upright : Posture::crouched,
                             .is_brink = is_top,
                             .at = {feet, feet},
                             .thing = holder});
    }
    return entry->second;
}

} // namespace levelcook
