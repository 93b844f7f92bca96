#pragma once

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/moves/search.hpp"
#include "validator/playtest/stage/lattice.hpp"
#include "validator/playtest/stage/player.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <deque>
#include <set>
#include <vector>

namespace levelcook {

/// What a flight is aimed at: a lip of a floor, or of a lift's deck at one of its stops.
struct Spot {
    enum class State : std::uint8_t { unchecked, useless, usable };

    Stance at{};
    std::uint32_t footing = 0;
    State state = State::unchecked;
    Posture posture = Posture::upright;
    PlaceId place = kNone;
    std::size_t places_when_sought = 0;
};

class LandingSpots {
public:
    explicit LandingSpots(Search& search) : search_(search) {}

    /// Those within about `range` along the ground, and between the heights. Below the first few
    /// storeys, it leaves out what is under others.
    void gather(levelpack::Vec3 from, float range, float low, float high,
                std::vector<Spot*>& found);
    /// Stands the body on it, the first time. False if it cannot stand there.
    bool is_usable(Spot& spot);
    /// Of a usable one. `kNone` while it has not been reached.
    PlaceId place_of(Spot& spot);

private:
    void add(const Spot& spot);
    void add_deck(Pose pose);
    void load_decks(const levelpack::Bounds& box);
    void load_tile(const LatticeKey& key);

    Search& search_;
    std::deque<Spot> spots_;
    HashMap<LatticeKey, std::vector<Spot*>> bins_; ///< Each from the highest down.
    HashSet<LatticeKey> loaded_tiles_;
    std::set<Pose> loaded_decks_;
};

} // namespace levelcook
