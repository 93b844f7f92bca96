#pragma once

// Everywhere that the player can be, and the steps between.

#include "validator/playtest/stage/mechanisms.hpp"
#include "validator/playtest/stage/player.hpp"
#include "validator/playtest/stage/stage.hpp"
#include "validator/playtest/stage/things.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

namespace levelcook {

using PlaceId = std::uint32_t;
using StepId = std::uint32_t;

/// Numbers the different values that it is given. 0 is the empty one.
template <class Value> class Numbering {
public:
    Numbering() { number_of({}); }

    std::uint32_t number_of(const Value& value) {
        const auto [entry, is_new] =
            numbers_.try_emplace(value, static_cast<std::uint32_t>(values_.size()));
        if (is_new) values_.push_back(&entry->first);
        return entry->second;
    }
    const Value& operator[](std::uint32_t number) const { return *values_[number]; }

private:
    std::map<Value, std::uint32_t> numbers_;
    std::vector<const Value*> values_;
};

struct Place {
    enum class Kind : std::uint8_t {
        region, ///< Of open ground.
        stance, ///< One way to stand in one cell.
        held,   ///< In water or on a ladder.
        portal, ///< In a teleporter, about to be sent on.
        end,    ///< Out of the world, or dead.
    };

    Kind kind = Kind::stance;
    Posture posture = Posture::upright; ///< Crouched when there is no room to stand.
    bool is_brink = false;              ///< Beside a drop; or at the top of what holds it.
    Stance at{};
    std::uint32_t cells = 0;   ///< Of floor.
    std::uint32_t footing = 0; ///< In `Graph::settings`: where what it stands on must be.
    ThingId thing = kNone;     ///< What holds it, or the teleporter.
    PlaceId next_in_cell = kNone;

    /// Whether it hangs on an edge by its round foot, with its middle over the drop.
    [[nodiscard]] bool hangs() const {
        constexpr float kLeastOffset = 0.01F; // metres
        return is_brink && flat_distance(at.feet, at.contact) > kLeastOffset;
    }
};

struct Step {
    enum class Kind : std::uint8_t {
        walk,
        drop,
        jump,
        run_off,
        glide, ///< In water or on a ladder, or out of them.
        ride,
        teleport,
        link,
    };

    Kind kind = Kind::walk;
    Posture posture = Posture::upright;
    bool is_sure = true;    ///< Else it works only by catching an edge, or at the limit of a jump.
    bool is_struck = false; ///< It failed its replay.
    PlaceId from = kNone;
    PlaceId to = kNone;
    std::uint32_t setting = 0; ///< In `Graph::settings`: where the mechanisms must be.
    std::uint32_t touched = 0; ///< In `Graph::thing_lists`: what is reached on the way.
    /// The ladder or water of a glide, the ladder that a flight takes hold of, a teleporter, the
    /// lift of a ride, or the number of a link.
    std::uint32_t subject = kNone;
    std::uint32_t stop = 0; ///< That a ride goes to.

    // Of the feet.
    levelpack::Vec3 start{};
    levelpack::Vec3 via{}; ///< A glide's first corner. Where a fall passes the floor that it left.
    levelpack::Vec3 aim{}; ///< From where a drop or a glide falls. A flight's level velocity.
    levelpack::Vec3 end{};
};

/// The player reaches a thing from a place, when the mechanisms stand so.
struct Encounter {
    PlaceId place = kNone;
    ThingId thing = kNone;
    std::uint32_t setting = 0;
    bool is_struck = false;
};

struct Graph {
    static constexpr PlaceId kLost = 0;
    static constexpr PlaceId kDead = 1;

    // They grow by millions, and a reference to one must outlive that.
    std::deque<Place> places{{.kind = Place::Kind::end}, {.kind = Place::Kind::end}};
    std::deque<Step> steps;
    std::vector<Encounter> encounters; ///< In the order of their places.
    Numbering<Setting> settings;
    Numbering<std::vector<ThingId>> thing_lists;

    /// The poses that a step asks for, and that the player cannot have just by waiting.
    [[nodiscard]] Setting locks_on(const Step& step, const Mechanisms& mechanisms) const;
    [[nodiscard]] Setting locks_in(std::uint32_t setting, PlaceId from,
                                   const Mechanisms& mechanisms) const;
};

} // namespace levelcook
