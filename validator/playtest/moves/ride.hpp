#pragma once

// Standing on a lift or a platform while it goes from one stop to the next, or on a door while it
// opens.

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/stage/mechanisms.hpp"
#include "validator/playtest/stage/player.hpp"

#include <set>
#include <vector>

namespace levelcook {

class Rides {
public:
    explicit Rides(Search& search) : search_(search) {}

    /// Notes the place, if it is on something that moves.
    void add_seat(PlaceId place);
    [[nodiscard]] bool has_seats() const { return !seats_.empty(); }
    /// Once all the walks on their decks have been tried.
    void try_seats();

private:
    void ride_from(std::vector<PlaceId> deck);
    bool is_carried(PlaceId seat, Pose to);

    Search& search_;
    std::vector<PlaceId> seats_;
    std::set<PlaceId> arrivals_; ///< Where rides have ended.
};

/// Runs a mechanism from where it is to a stop, frame by frame, while the player stands still. A
/// slow one is run faster, to take no more than `most_frames`.
void wait_for(Player& player, Mechanisms& mechanisms, Pose to, int most_frames);

} // namespace levelcook
