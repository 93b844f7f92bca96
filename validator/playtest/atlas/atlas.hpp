#pragma once

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/atlas/tile.hpp"
#include "validator/playtest/stage/lattice.hpp"
#include "validator/playtest/stage/play_frame.hpp"
#include "validator/playtest/stage/player.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

namespace levelcook {

/// The graph, and where its places lie. Tiles are made as they are come to, so the work grows with
/// what can be reached and not with the level.
class Atlas {
public:
    /// Why the search must stop.
    enum class Excess : std::uint8_t { area, bare_ground, water, moving };

    struct Sheet {
        LatticeKey key{};
        Tile tile{};
        std::vector<PlaceId> place_of_region{};
        std::vector<PlaceId> first_stance{}; ///< Of each cell. Empty until there is one.
        levelpack::Bounds reached{};         ///< Around the feet.
    };

    Atlas(const Stage& stage, float usual_height, unsigned threads)
        : tiling(stage, usual_height), stage_(stage), threads_(threads),
          trials_near_(stage.mechanisms.all().size()) {}

    const Tiling tiling;
    Graph graph;

    /// Makes those that are missing, on all threads.
    void make_tiles(std::vector<LatticeKey> keys);
    const Sheet& sheet_at(const LatticeKey& key) { return made_sheet(key); }
    /// Null for one that has not been made.
    [[nodiscard]] const Sheet* find_sheet(const LatticeKey& key) const;
    /// In the order in which they were made.
    [[nodiscard]] const std::deque<Sheet>& sheets() const { return sheets_; }
    [[nodiscard]] std::optional<Excess> excess() const;
    /// Counts a move that was tried with these mechanisms near it.
    void count_trial(const Setting& setting);
    /// The one that the most moves were tried near, or `kNone`.
    [[nodiscard]] MechanismId busiest_mechanism() const { return busiest_mechanism_; }

    /// The place at which the player has ended a move, which is added if it is new. The mechanisms
    /// must still be as they were then.
    PlaceId arrive(const Player& player);
    /// The same, but `kNone` if it is new, for a body that stands.
    [[nodiscard]] PlaceId find_standing(const Stance& stance, std::uint32_t footing) const;
    /// The region of open ground at about that height, which is added if it is new; or `kNone`.
    PlaceId enter_open_ground(Cell cell, float height);
    [[nodiscard]] const Tile::Region& region_of(PlaceId place) const;
    /// In `graph.settings`.
    std::uint32_t footing_of(const Player& player);

    /// Metres from a held place to the next, along the ground. It is more in open water.
    [[nodiscard]] float stride_at(levelpack::Vec3 feet, ThingId holder) const;
    [[nodiscard]] PlaceId find_held(levelpack::Vec3 feet, float stride, bool is_top) const;

    /// Calls `visit(place, feet)` for each place in the cell that stands between those heights.
    template <class Visit> void for_each_in(Cell cell, float low, float high, Visit visit) const {
        // A stance is filed by what it stands on, which may be above its feet.
        LatticeKey key = tiling.key_of(cell, low);
        for (const int top = tiling.layer_of(high + stage_.body.radius); key[2] <= top; ++key[2]) {
            const Sheet* sheet = find_sheet(key);
            if (sheet != nullptr) for_each_on(*sheet, cell, low, high, visit);
        }
    }

    template <class Visit>
    void for_each_on(const Sheet& sheet, Cell cell, float low, float high, Visit& visit) const {
        for (const Tile::Floor floor : sheet.tile.floors_at(cell)) {
            const PlaceId place = sheet.place_of_region[floor.region];
            const float height = sheet.tile.height_of(floor);
            if (place != kNone && height >= low && height <= high)
                visit(place, stage_.frame.center_of(cell, height));
        }
        if (sheet.first_stance.empty()) return;
        PlaceId place = sheet.first_stance[index_in_tile(cell)];
        for (; place != kNone; place = graph.places[place].next_in_cell) {
            const levelpack::Vec3 feet = graph.places[place].at.feet;
            if (feet.z >= low && feet.z <= high) visit(place, feet);
        }
    }

    /// Whether `test(place, feet)` holds for any place in a small box, widened to whole cells.
    template <class Test> [[nodiscard]] bool any_in(const levelpack::Bounds& box, Test test) const {
        const Cell low = stage_.frame.cell_of(box.min);
        const Cell high = stage_.frame.cell_of(box.max);
        bool is_found = false;
        const auto consider = [&](PlaceId place, levelpack::Vec3 feet) {
            is_found = is_found || test(place, feet);
        };
        for (Cell cell = low; cell.y <= high.y && !is_found; ++cell.y)
            for (cell.x = low.x; cell.x <= high.x && !is_found; ++cell.x)
                for_each_in(cell, box.min.z, box.max.z, consider);
        return is_found;
    }

private:
    using HeldKey = std::array<std::int32_t, 5>;

    Sheet& made_sheet(const LatticeKey& key);
    PlaceId add(const Place& place);
    PlaceId arrive_standing(const Player& player);
    PlaceId arrive_held(const Player& player);
    [[nodiscard]] HeldKey held_key(levelpack::Vec3 feet, float stride, bool is_top) const;
    [[nodiscard]] bool is_beside_a_drop(const Stance& stance) const;
    /// Metres by which a floor of Recast's may be off the feet of one who stands on it.
    [[nodiscard]] float height_tolerance() const {
        return stage_.body.radius + tiling.level_height;
    }

    const Stage& stage_;
    unsigned threads_;
    std::deque<Sheet> sheets_;
    HashMap<LatticeKey, Sheet*> sheet_of_key_;
    std::map<PlaceId, const Tile::Region*> region_of_place_;
    HashMap<HeldKey, PlaceId> held_places_;
    std::map<ThingId, PlaceId> portals_;

    std::vector<std::size_t> trials_near_; ///< Each mechanism.
    MechanismId busiest_mechanism_ = kNone;
    std::size_t tiles_with_ground_ = 0;
    std::size_t work_on_bare_ground_ = 0; ///< In places, of which a tile counts as many.
};

} // namespace levelcook
