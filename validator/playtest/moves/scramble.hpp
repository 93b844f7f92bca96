#pragma once

// The last try at leaving a dead end among banks. Walks go along the grid, and flights are aimed at
// lips, but the way out of a hollow may lie slantwise up a bank. So there the player runs and jumps
// blindly, every way.

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/moves/search.hpp"

#include <set>
#include <span>

namespace levelcook {

class Scrambles {
public:
    explicit Scrambles(Search& search) : search_(search) {}

    /// Once no other move finds a new place. Whether it has added a step.
    bool try_dead_ends();

private:
    [[nodiscard]] bool is_by_a_bank(PlaceId id) const;
    bool try_dead_end(std::span<const PlaceId> places);
    void try_every_way(PlaceId from);

    Search& search_;
    std::set<PlaceId> tried_;
};

} // namespace levelcook
