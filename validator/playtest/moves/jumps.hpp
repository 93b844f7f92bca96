#pragma once

// Chooses the flights to try. To fly every way from every edge would take minutes, so each is
// aimed: at a lip of an area that the takeoff's own does not yet lead to, or at a thing that it
// does not yet reach.

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/atlas/groups.hpp"
#include "validator/playtest/moves/landing_spots.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/stage/lattice.hpp"

#include <levelpack/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <vector>

namespace levelcook {

class Jumps {
public:
    explicit Jumps(Search& search) : search_(search), stage_(search.stage), spots_(search) {}

    /// Of a place from which all the walks have been tried.
    void add_takeoffs(PlaceId id);
    [[nodiscard]] bool has_takeoffs() const { return tried_ < takeoffs_.size(); }
    /// Tries some of them. It calls `spread` after each flight that finds a new place.
    void try_takeoffs(const std::function<void()>& spread);
    /// Has the takeoffs round a struck step tried again, but for its own.
    void find_way_round(const Step& struck);

private:
    struct Takeoff {
        PlaceId place = kNone;
        Stance at{};
    };
    struct Aim {
        float difficulty = 0; ///< Under 1 for what is sure to be within a jump.
        Takeoff takeoff{};
        Spot* spot = nullptr;
        ThingId thing = kNone;
        levelpack::Vec3 feet{}; ///< Where they are to pass.
    };
    /// A takeoff's block or its area, and a target's block or its number.
    using TallyKey = std::array<std::int64_t, 7>;

    void add_takeoff(PlaceId place, const Stance& at, int block_bits);
    [[nodiscard]] bool is_on_a_ladder(PlaceId id) const;
    void note_things_reached();
    [[nodiscard]] bool reaches(PlaceId place, ThingId thing);

    [[nodiscard]] float deepest_drop_from(const Takeoff& takeoff) const;
    void aim_at_spots(const Takeoff& takeoff, std::vector<Aim>& aims);
    void aim_at_things(const Takeoff& takeoff, std::vector<Aim>& aims);
    [[nodiscard]] bool is_worthwhile(const Aim& aim);
    [[nodiscard]] bool may_have_room(const Aim& aim) const;
    [[nodiscard]] Posture posture_for(const Aim& aim) const;
    /// One that a body there may be in the way of, or `kNone`.
    [[nodiscard]] MechanismId door_at(levelpack::Vec3 feet) const;
    [[nodiscard]] bool passes_a_door(levelpack::Vec3 from, levelpack::Vec3 to) const;
    [[nodiscard]] std::int64_t tally_area_of(PlaceId place, levelpack::Vec3 feet);
    [[nodiscard]] std::array<TallyKey, 2> tally_keys_of(const Aim& aim);
    void try_aim(const Aim& aim, const std::function<void()>& spread);
    void try_flight(const Aim& aim, Step::Kind kind, float speed);

    Search& search_;
    Stage& stage_;
    LandingSpots spots_;
    std::vector<Takeoff> takeoffs_;
    std::size_t tried_ = 0;
    HashSet<std::array<std::int64_t, 5>> blocks_with_takeoffs_;
    std::vector<Spot*> nearby_;

    std::set<NumberPair> things_reached_; ///< Each an area, and a thing.
    std::size_t encounters_noted_ = 0;
    std::size_t steps_noted_ = 0;
};

} // namespace levelcook
