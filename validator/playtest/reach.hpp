#pragma once

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/progress.hpp"
#include "validator/level/play_settings.hpp"
#include "validator/playtest/open_ground.hpp"
#include "validator/playtest/play_frame.hpp"
#include "validator/playtest/playtest.hpp"
#include "validator/playtest/walker.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace levelcook {

/// Everywhere that the body can get to, as a directed graph. A place is a region of open ground, or
/// else one stance in one cell. Tiles are made as they are come to, so the work grows with the
/// reachable area and not with the level.
class Reach {
public:
    using PlaceId = std::uint32_t;
    static constexpr PlaceId kNowhere = UINT32_MAX;

    struct Place {
        Stance at;
        std::uint32_t cells = 1;
    };
    struct Fall {
        levelpack::Vec3 top;
        float drop; ///< Unlimited for a fall without end.
    };

    Reach(const PlayFrame& frame, const PlaySettings& settings, unsigned threads,
          const Progress& progress)
        : frame_(frame), body_(settings.player), walker_(frame, settings), threads_(threads),
          progress_(progress) {}

    /// Goes to `stance`, from a place or from nowhere, and on to all that can be reached from
    /// there.
    PlaceId spread_from(const Stance& stance, PlaceId from = kNowhere);

    [[nodiscard]] bool gave_up() const { return gave_up_; }
    [[nodiscard]] std::span<const Place> places() const { return places_; }
    [[nodiscard]] std::span<const std::pair<PlaceId, PlaceId>> moves() const { return moves_; }
    /// Those of more than a step.
    [[nodiscard]] std::span<const Fall> falls() const { return falls_; }
    /// Sorted.
    [[nodiscard]] std::vector<Cell> tiles() const;
    [[nodiscard]] bool has_tile(Cell tile) const { return tiles_.contains(tile); }
    /// Around every reached tile.
    [[nodiscard]] const levelpack::Bounds& extent() const { return extent_; }

    /// Calls `visit(place, feet)` for each reached floor in the cell.
    template <class Visit> void for_each_in(Cell cell, Visit visit) const {
        const auto tile = tiles_.find(tile_of(cell));
        if (tile == tiles_.end()) return;
        const Tile& found = tile->second;
        for (const OpenGround::Floor floor : found.ground.floors_at(cell))
            if (const PlaceId place = found.place_of_region[floor.region]; place != kNowhere)
                visit(place, frame_.center_of(cell, found.ground.height_of(floor)));
        if (const auto stances = found.stances.find(cell); stances != found.stances.end())
            for (const PlaceId place : stances->second)
                visit(place, places_[place].at.feet);
    }

    /// The first reached floor in the box, widened to whole cells, for which `test(feet)` holds;
    /// else `kNowhere`.
    template <class Test> PlaceId find(const levelpack::Bounds& box, Test test) const {
        if (!overlap(box, extent_)) return kNowhere;
        const Cell low = frame_.cell_of(
            {std::max(box.min.x, extent_.min.x), std::max(box.min.y, extent_.min.y), 0});
        const Cell high = frame_.cell_of(
            {std::min(box.max.x, extent_.max.x), std::min(box.max.y, extent_.max.y), 0});
        PlaceId found = kNowhere;
        for (Cell cell = low; cell.y <= high.y && found == kNowhere; ++cell.y)
            for (cell.x = low.x; cell.x <= high.x && found == kNowhere;
                 cell.x += has_tile(tile_of(cell)) ? 1 : kTileCells - (cell.x & (kTileCells - 1)))
                for_each_in(cell, [&](PlaceId place, levelpack::Vec3 feet) {
                    if (found == kNowhere && feet.z >= box.min.z && feet.z <= box.max.z &&
                        test(feet))
                        found = place;
                });
        return found;
    }

private:
    struct Tile {
        OpenGround ground;
        std::vector<PlaceId> place_of_region;
        std::unordered_map<Cell, std::vector<PlaceId>, Cell::Hash> stances;
    };
    /// A move that is still to be tried.
    struct Attempt {
        enum class Start : std::uint8_t { stance, open_ground, open_ground_goes_on };

        PlaceId from;
        Stance at;
        Cell toward;
        Start start;
    };

    void try_attempts(std::span<const Attempt> attempts);
    void make_tiles(std::vector<Cell> wanted);
    PlaceId arrive(const Stance& stance);

    const PlayFrame& frame_;
    levelpack::PlayerBody body_;
    Walker walker_;
    unsigned threads_;
    const Progress& progress_;

    std::unordered_map<Cell, Tile, Cell::Hash> tiles_;
    levelpack::Bounds extent_;
    std::vector<Place> places_;
    std::vector<std::pair<PlaceId, PlaceId>> moves_;
    std::vector<Fall> falls_;
    std::vector<Attempt> frontier_;
    bool gave_up_ = false;
};

/// For each place, a number that it shares with just those that it can get to and back from.
std::vector<std::uint32_t>
round_trip_groups(std::size_t place_count,
                  std::span<const std::pair<Reach::PlaceId, Reach::PlaceId>> moves);

} // namespace levelcook
