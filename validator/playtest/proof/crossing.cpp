#include "validator/playtest/proof/crossing.hpp"

#include "validator/playtest/stage/lattice.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <optional>
#include <queue>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

class Crossing {
public:
    Crossing(const Stage& stage, const Atlas& atlas, PlaceId region)
        : frame_(stage.frame), atlas_(atlas), region_(region),
          climb_(std::min(stage.body.step, stage.rise_in_a_cell() + atlas.tiling.level_height) +
                 atlas.tiling.level_height),
          tolerance_(stage.body.radius + climb_) {}

    [[nodiscard]] std::vector<Vec3> between(Vec3 from, Vec3 to) const {
        const std::optional<Vec3> first = floor_in(frame_.cell_of(from), from.z, tolerance_);
        const std::optional<Vec3> last = floor_in(frame_.cell_of(to), to.z, tolerance_);
        if (!first || !last || is_straight(*first, *last)) return {to};

        std::vector<Vec3> corners = pulled_tight(cells_between(*first, *last));
        corners.push_back(to);
        return corners;
    }

private:
    [[nodiscard]] std::optional<Vec3> floor_in(Cell cell, float height, float within) const {
        std::optional<Vec3> found;
        atlas_.for_each_in(cell, height - within, height + within, [&](PlaceId place, Vec3 feet) {
            if (place == region_) found = feet;
        });
        return found;
    }

    /// Cell by cell, as the region's own are joined.
    [[nodiscard]] bool is_straight(Vec3 from, Vec3 to) const {
        const Cell first = frame_.cell_of(from);
        const Cell last = frame_.cell_of(to);
        const int across = std::abs(last.x - first.x);
        const int along = std::abs(last.y - first.y);
        std::optional<Vec3> floor = from;
        Cell cell = first;
        for (int x = 0, y = 0; floor && cell != last;) {
            const bool crosses_x_first = (2 * x + 1) * along < (2 * y + 1) * across;
            if (crosses_x_first) {
                cell.x += last.x > first.x ? 1 : -1;
                ++x;
            } else {
                cell.y += last.y > first.y ? 1 : -1;
                ++y;
            }
            floor = floor_in(cell, floor->z, climb_);
        }
        return floor && floor->z == to.z;
    }

    /// By a search that leans toward the end. `pulled_tight` takes out its detours.
    [[nodiscard]] std::vector<Vec3> cells_between(Vec3 first, Vec3 last) const {
        struct Visit {
            Vec3 floor;
            std::size_t before;
            float metres;
        };
        std::vector<Visit> visits{{first, 0, 0}};
        HashSet<LatticeKey> seen{lattice_key(first, frame_.cell)};
        using Entry = std::pair<float, std::size_t>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;

        std::size_t at = 0;
        for (open.emplace(0, 0); !open.empty() && visits[at].floor != last;) {
            at = open.top().second;
            open.pop();
            const Visit here = visits[at];
            for (const Cell side : kSides) {
                const auto next = floor_in(frame_.cell_of(here.floor) + side, here.floor.z, climb_);
                if (!next || !seen.insert(lattice_key(*next, frame_.cell)).second) continue;
                const float metres = here.metres + frame_.cell;
                constexpr float kGreed = 2;
                open.emplace(metres + kGreed * length(*next - last), visits.size());
                visits.push_back({*next, at, metres});
            }
        }

        std::vector<Vec3> cells{visits[at].floor};
        for (; at != 0; at = visits[at].before)
            cells.push_back(visits[visits[at].before].floor);
        std::ranges::reverse(cells);
        return cells;
    }

    /// The corners between its ends.
    [[nodiscard]] std::vector<Vec3> pulled_tight(const std::vector<Vec3>& cells) const {
        std::vector<Vec3> corners;
        Vec3 corner = cells.front();
        for (std::size_t i = 1; i + 1 < cells.size(); ++i) {
            if (is_straight(corner, cells[i + 1])) continue;
            corner = cells[i];
            corners.push_back(corner);
        }
        return corners;
    }

    const PlayFrame& frame_;
    const Atlas& atlas_;
    PlaceId region_;
    float climb_;     ///< Metres up or down from one cell to the next.
    float tolerance_; ///< Metres between a floor of Recast's and the feet on it.
};

} // namespace

std::vector<Vec3> way_across(const Stage& stage, const Atlas& atlas, PlaceId region, Vec3 from,
                             Vec3 to) {
    return Crossing(stage, atlas, region).between(from, to);
}

} // namespace levelcook
