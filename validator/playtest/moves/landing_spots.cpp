#include "validator/playtest/moves/landing_spots.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// A bin is 16 cells wide, and as tall as a tile.
constexpr int kBinBits = 4;
/// Of one bin that a flight is aimed into. It keeps a tower's cost in step with its storeys.
constexpr int kMostStoreys = 4;
/// Of a lift or a door, such as a cabin's floor and its roof.
constexpr int kMostDecks = 6;
/// Cells along a deck's side. A larger one is looked at more coarsely.
constexpr int kMostDeckSamples = 128;
/// Metres below one face at which the ray to the next starts.
constexpr float kPastAFace = 0.01F;

} // namespace

void LandingSpots::add(const Spot& spot) {
    const Vec3 point = spot.at.feet;
    const Cell cell = search_.stage.frame.cell_of(point);
    std::vector<Spot*>& bin =
        bins_[{cell.x >> kBinBits, cell.y >> kBinBits, search_.atlas.tiling.layer_of(point.z)}];
    const auto height_of = [](const Spot* each) { return each->at.feet.z; };
    bin.insert(std::ranges::upper_bound(bin, point.z, std::greater{}, height_of),
               &spots_.emplace_back(spot));
}

void LandingSpots::add_deck(Pose pose) {
    Stage& stage = search_.stage;
    const Bounds& box = stage.mechanisms[pose.mechanism].stops[pose.stop].bounds;
    for (const Pose carrier : stage.mechanisms.poses_under(pose.mechanism))
        stage.mechanisms.set({carrier.mechanism, Mechanism::kAtRest});
    stage.mechanisms.set(pose);
    const std::uint32_t footing =
        search_.graph.settings.number_of(stage.mechanisms.poses_under(pose.mechanism));

    const auto is_of_it = [&](ObjectId object) {
        return stage.mechanisms.carrier_of(object) == pose.mechanism;
    };
    const Cell low = stage.frame.cell_of(box.min);
    const Cell high = stage.frame.cell_of(box.max);
    const int stride = 1 + std::max(high.x - low.x, high.y - low.y) / kMostDeckSamples;
    const float level = static_cast<float>(stride) * stage.rise_in_a_cell() + stage.body.step;
    const auto is_lip = [&](Vec3 point) {
        return std::ranges::any_of(kSides, [&](Cell side) {
            const Vec3 beside =
                point + direction_of(side) * (static_cast<float>(stride) * stage.frame.cell);
            return stage.frame.is_clear(beside + kUp * level, beside - kUp * level, is_of_it);
        });
    };

    for (Cell cell = low; cell.y <= high.y; cell.y += stride) {
        for (cell.x = low.x; cell.x <= high.x; cell.x += stride) {
            Vec3 from = stage.frame.center_of(cell, box.max.z + kPastAFace);
            for (int deck = 0; deck < kMostDecks; ++deck) {
                const std::optional<RayHit> hit =
                    stage.frame.cast(from, -kUp, kUnlimited, is_of_it);
                if (!hit) break;
                if (hit->front_face && is_lip(hit->point))
                    add({.at = {hit->point, hit->point}, .footing = footing});
                from = hit->point - kUp * kPastAFace;
            }
        }
    }
}

void LandingSpots::load_decks(const Bounds& box) {
    const Mechanisms& mechanisms = search_.stage.mechanisms;
    for (const MechanismId id : mechanisms.near(box)) {
        if (mechanisms[id].kind == Mechanism::Kind::teleporter) continue;
        for (std::uint32_t stop = 0; stop < mechanisms[id].stops.size(); ++stop)
            if (overlap(mechanisms[id].stops[stop].bounds, box) &&
                loaded_decks_.insert({id, stop}).second)
                add_deck({id, stop});
    }
}

void LandingSpots::load_tile(const LatticeKey& key) {
    if (!loaded_tiles_.insert(key).second) return;
    for (const Vec3 lip : search_.atlas.sheet_at(key).tile.lips)
        add({.at = {lip, lip}});
}

void LandingSpots::gather(Vec3 from, float range, float low, float high,
                          std::vector<Spot*>& found) {
    const Stage& stage = search_.stage;
    const Bounds& level = stage.frame.bounds;
    const Cell first = stage.frame.cell_of(
        {std::max(from.x - range, level.min.x), std::max(from.y - range, level.min.y), 0});
    const Cell last = stage.frame.cell_of(
        {std::min(from.x + range, level.max.x), std::min(from.y + range, level.max.y), 0});
    const int top_layer = search_.atlas.tiling.layer_of(high);
    const int bottom_layer = search_.atlas.tiling.layer_of(low);

    for (int y = first.y >> kTileBits; y <= last.y >> kTileBits; ++y)
        for (int x = first.x >> kTileBits; x <= last.x >> kTileBits; ++x)
            for (int layer = bottom_layer; layer <= top_layer && !search_.atlas.excess(); ++layer)
                load_tile({x, y, layer});

    const Vec3 around{range, range, 0};
    load_decks({at_height(from - around, low - stage.body.radius), at_height(from + around, high)});

    const auto gather_column = [&](int x, int y) {
        int storeys = 0;
        float last_height = kUnlimited;
        for (int layer = top_layer; layer >= bottom_layer; --layer) {
            const auto bin = bins_.find({x, y, layer});
            if (bin == bins_.end()) continue;
            for (Spot* spot : bin->second) {
                const float height = spot->at.feet.z;
                if (height > high || spot->state == Spot::State::useless) continue;
                if (height < last_height - stage.body.height) ++storeys;
                if (storeys > kMostStoreys || height < low - stage.body.radius) return;
                last_height = height;
                if (flat_distance(spot->at.feet, from) <= range) found.push_back(spot);
            }
        }
    };
    for (int y = first.y >> kBinBits; y <= last.y >> kBinBits; ++y)
        for (int x = first.x >> kBinBits; x <= last.x >> kBinBits; ++x)
            gather_column(x, y);
}

bool LandingSpots::is_usable(Spot& spot) {
    if (spot.state != Spot::State::unchecked) return spot.state == Spot::State::usable;
    spot.state = Spot::State::useless;

    // With its deck in place, and other mechanisms as far out of the way as they go.
    Stage& stage = search_.stage;
    const Vec3 lip = spot.at.feet;
    const Setting& footing = search_.graph.settings[spot.footing];
    stage.mechanisms.set(
        stage.mechanisms.settings_near(stage.bounds_at(lip), footing, lip, Lifts::out_of_the_way)
            .back());

    Player player(stage, lip, stage.lowest_posture());
    player.move(kUp * -(stage.body.radius + search_.atlas.tiling.level_height));
    const bool stands =
        player.plays_on() && player.ground() && search_.atlas.footing_of(player) == spot.footing;
    const Vec3 feet = player.feet();
    if (!stands || length(feet - lip) > 2 * stage.body.radius) return false;
    if (!stage.has_room_at(feet, player.posture)) return false;

    spot.at = player.stance();
    spot.posture = stage.fits(feet) ? Posture::upright : Posture::crouched;
    spot.state = Spot::State::usable;
    return true;
}

PlaceId LandingSpots::place_of(Spot& spot) {
    const std::size_t places = search_.graph.places.size();
    if (spot.place == kNone && std::exchange(spot.places_when_sought, places) != places)
        spot.place = search_.atlas.find_standing(spot.at, spot.footing);
    return spot.place;
}

} // namespace levelcook
