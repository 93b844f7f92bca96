#include "validator/playtest/moves/explorer.hpp"

#include "validator/playtest/moves/glide.hpp"
#include "validator/playtest/moves/teleport.hpp"
#include "validator/playtest/moves/walk.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

void Explorer::explore() {
    spread();
    while (!search_.atlas.excess()) {
        if (rides_.has_seats()) {
            rides_.try_seats();
        } else if (jumps_.has_takeoffs()) {
            jumps_.try_takeoffs([this] { spread(); });
        } else if (!scrambles_.try_dead_ends()) {
            break;
        }
        spread();
    }
    search_.stage.mechanisms.put_all_at_rest();
}

void Explorer::go_round(std::span<const StepId> struck) {
    search_.forget_struck_steps();
    for (const StepId step : struck)
        jumps_.find_way_round(search_.graph.steps[step]);
    explore();
}

void Explorer::spread() {
    const Atlas& atlas = search_.atlas;
    const PlaceId first = next_;
    while (next_ < atlas.graph.places.size() && !atlas.excess()) {
        const std::size_t end_of_wave = atlas.graph.places.size();
        make_tiles_beyond(end_of_wave);
        for (; next_ < end_of_wave && !atlas.excess(); ++next_)
            visit(next_);
    }

    // By now their areas are known, so that few are chosen where one will do.
    for (PlaceId place = first; place < next_ && !atlas.excess(); ++place)
        jumps_.add_takeoffs(place);
}

// They would be made one at a time as they are walked into. This makes them on all threads.
void Explorer::make_tiles_beyond(std::size_t end) {
    Atlas& atlas = search_.atlas;
    std::vector<LatticeKey> wanted;
    for (PlaceId place = next_; place < end; ++place) {
        if (atlas.graph.places[place].kind != Place::Kind::region) continue;
        for (const Tile::Exit& exit : atlas.region_of(place).exits) {
            const LatticeKey key =
                atlas.tiling.key_of(exit.cell + kSides.at(exit.side), exit.height);
            if (exit.goes_on && (wanted.empty() || wanted.back() != key)) wanted.push_back(key);
        }
    }
    if (wanted.empty()) return;
    atlas.make_tiles(std::move(wanted));
    if (!progress_) return;

    const PlayFrame& frame = search_.stage.frame;
    const LatticeKey low = atlas.tiling.key_of(frame.cell_of(frame.bounds.min), 0);
    const LatticeKey high = atlas.tiling.key_of(frame.cell_of(frame.bounds.max), 0);
    const std::size_t all = static_cast<std::size_t>(high[0] - low[0] + 1) *
                            static_cast<std::size_t>(high[1] - low[1] + 1);
    progress_(std::min(atlas.sheets().size(), all), all);
}

void Explorer::visit(PlaceId place) {
    search_.look_around(place);
    switch (search_.graph.places[place].kind) {
    case Place::Kind::region: try_walks(search_, place); break;
    case Place::Kind::stance:
        try_walks(search_, place);
        try_taking_hold(search_, place);
        rides_.add_seat(place);
        break;
    case Place::Kind::held: try_glides(search_, place); break;
    case Place::Kind::portal: try_teleport(search_, place); break;
    case Place::Kind::end: break;
    }
}

} // namespace levelcook
