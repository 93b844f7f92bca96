#include "validator/playtest/reach.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/parallel.hpp"
#include "validator/playtest/open_ground.hpp"
#include "validator/playtest/play_frame.hpp"
#include "validator/playtest/walker.hpp"

#include <levelpack/math.hpp>

#include <cstdlib>
#include <numeric>

namespace levelcook {

using namespace levelpack;

namespace {

/// About 4 square kilometres for the usual body, and under 2 GB of memory.
constexpr std::size_t kMostTiles = 3300, kMostPlaces = 8'000'000;
/// Attempts are handed to threads this many at a time.
constexpr std::size_t kBatch = 32;

} // namespace

Reach::PlaceId Reach::spread_from(const Stance& stance, PlaceId from) {
    make_tiles({tile_of(frame_.cell_of(stance.feet))});
    const PlaceId start = arrive(stance);
    if (from != kNowhere) moves_.emplace_back(from, start);
    const Cell low = tile_of(frame_.cell_of(frame_.bounds.min)),
               high = tile_of(frame_.cell_of(frame_.bounds.max));
    const std::size_t all_tiles =
        static_cast<std::size_t>(high.x - low.x + 1) * static_cast<std::size_t>(high.y - low.y + 1);
    while (!frontier_.empty() && !gave_up_) {
        try_attempts(std::exchange(frontier_, {}));
        gave_up_ = tiles_.size() > kMostTiles || places_.size() > kMostPlaces;
        if (progress_) progress_(std::min(tiles_.size(), all_tiles), all_tiles);
    }
    return start;
}

// The moves are tried on all threads, and their results then taken in order, so the graph is always
// the same.
void Reach::try_attempts(std::span<const Attempt> attempts) {
    struct Results {
        std::vector<Landing> landings;
        std::vector<PlaceId> from;
    };
    std::vector<Results> batches((attempts.size() + kBatch - 1) / kBatch);
    parallel_for(batches.size(), threads_, [&](std::size_t batch) {
        Results& results = batches[batch];
        for (const Attempt& attempt :
             attempts.subspan(batch * kBatch, std::min(kBatch, attempts.size() - batch * kBatch))) {
            const Vec3 goal = frame_.center_of(attempt.toward, attempt.at.feet.z);
            if (attempt.start == Attempt::Start::open_ground_goes_on)
                results.landings.push_back({{goal, goal.z}});
            else
                walker_.explore(attempt.start == Attempt::Start::stance
                                    ? attempt.at
                                    : walker_.place(attempt.at.feet).at,
                                goal, results.landings);
            results.from.resize(results.landings.size(), attempt.from);
        }
    });
    std::vector<Cell> wanted;
    for (const Results& results : batches)
        for (const Landing& landing : results.landings)
            if (const Cell tile = tile_of(frame_.cell_of(landing.at.feet));
                !landing.lost && !has_tile(tile))
                wanted.push_back(tile);
    make_tiles(std::move(wanted));

    for (const Results& results : batches) {
        for (std::size_t i = 0; i < results.landings.size(); ++i) {
            const Landing& landing = results.landings[i];
            if (landing.drop > body_.step)
                falls_.push_back(
                    {landing.at.feet + kUp * (landing.lost ? 0 : landing.drop), landing.drop});
            if (landing.lost) continue;
            const std::pair move(results.from[i], arrive(landing.at));
            if (move.first != move.second && (moves_.empty() || moves_.back() != move))
                moves_.push_back(move);
        }
    }
}

void Reach::make_tiles(std::vector<Cell> wanted) {
    std::ranges::sort(wanted);
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    std::erase_if(wanted, [&](Cell tile) { return has_tile(tile); });
    std::vector<OpenGround> made(wanted.size());
    parallel_for(wanted.size(), threads_,
                 [&](std::size_t i) { made[i] = find_open_ground(frame_, body_, wanted[i]); });
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        Tile& tile = tiles_[wanted[i]];
        tile.ground = std::move(made[i]);
        tile.place_of_region.assign(tile.ground.regions.size(), kNowhere);
        extent_.add(grown(bounds_of_tile(frame_, wanted[i], 0), body_.height));
    }
}

Reach::PlaceId Reach::arrive(const Stance& stance) {
    const Cell cell = frame_.cell_of(stance.feet);
    Tile& tile = tiles_.at(tile_of(cell));
    const auto next = static_cast<PlaceId>(places_.size());
    for (const OpenGround::Floor floor : tile.ground.floors_at(cell)) {
        if (std::abs(tile.ground.height_of(floor) - stance.feet.z) >
            body_.radius + tile.ground.level_height)
            continue;
        PlaceId& place = tile.place_of_region[floor.region];
        if (place != kNowhere) return place;
        OpenGround::Region& region = tile.ground.regions[floor.region];
        places_.push_back({{region.somewhere, region.somewhere.z}, region.cells});
        for (const OpenGround::Exit& exit : std::exchange(region.exits, {}))
            frontier_.push_back(
                {next,
                 {frame_.center_of(exit.cell, exit.height), exit.height},
                 exit.cell + kSides.at(exit.side),
                 exit.goes_on ? Attempt::Start::open_ground_goes_on : Attempt::Start::open_ground});
        return place = next;
    }
    // Hanging on a ledge and standing below it may share a cell, and must not be taken for one
    // place.
    std::vector<PlaceId>& stances = tile.stances[cell];
    for (const PlaceId place : stances)
        if (std::abs(places_[place].at.ground - stance.ground) <= std::max(body_.step, 0.1F) / 2)
            return place;
    stances.push_back(next);
    places_.push_back({stance});
    for (const Cell side : kSides)
        frontier_.push_back({next, stance, cell + side, Attempt::Start::stance});
    return next;
}

std::vector<Cell> Reach::tiles() const {
    std::vector<Cell> all;
    all.reserve(tiles_.size());
    for (const auto& [cell, tile] : tiles_)
        all.push_back(cell);
    std::ranges::sort(all);
    return all;
}

// Strongly connected components by Kosaraju's two passes, without recursion.
std::vector<std::uint32_t>
round_trip_groups(std::size_t place_count,
                  std::span<const std::pair<Reach::PlaceId, Reach::PlaceId>> moves) {
    std::vector<std::uint32_t> group, roots(place_count);
    std::iota(roots.begin(), roots.end(), 0);
    for (const bool backward : {false, true}) {
        std::vector<std::uint32_t> start(place_count + 1), targets(moves.size()), finished;
        for (const auto& [from, to] : moves)
            ++start[(backward ? to : from) + 1];
        std::partial_sum(start.begin(), start.end(), start.begin());
        std::vector<std::uint32_t> cursor = start;
        for (const auto& [from, to] : moves)
            targets[cursor[backward ? to : from]++] = backward ? from : to;
        cursor = start;
        group.assign(place_count, Reach::kNowhere);
        for (const std::uint32_t root : roots) {
            if (group[root] != Reach::kNowhere) continue;
            group[root] = root;
            for (std::vector<std::uint32_t> path{root}; !path.empty();) {
                const std::uint32_t at = path.back();
                if (cursor[at] == start[at + 1]) {
                    finished.push_back(at);
                    path.pop_back();
                } else if (const std::uint32_t to = targets[cursor[at]++];
                           group[to] == Reach::kNowhere) {
                    group[to] = root;
                    path.push_back(to);
                }
            }
        }
        roots.assign(finished.rbegin(), finished.rend());
    }
    return group;
}

} // namespace levelcook
