#pragma once

// What the player can reach or run into: zones, keys, doors, ladders, goals and tagged objects.

#include "validator/base/codes.hpp"
#include "validator/level/assembly.hpp"
#include "validator/playtest/stage/mechanisms.hpp"
#include "validator/playtest/stage/play_frame.hpp"
#include "validator/playtest/stage/volume.hpp"

#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace levelcook {

using ThingId = std::uint32_t;

struct Thing {
    enum class Form : std::uint8_t {
        zone,   ///< It is reached when any part of the body is in it.
        object, ///< When it is within arm's reach, with no wall between.
        floor,  ///< When the player stands on it.
    };

    std::int32_t node = -1;
    std::string name{};
    Form form = Form::zone;
    std::vector<Volume> volumes{};         ///< At rest. A floor may have one, round its own part.
    std::vector<std::int32_t> colliders{}; ///< A floor's.
    levelpack::Vec3 position{};            ///< Where a finding about it is shown.
    levelpack::Bounds bounds{};            ///< Around everywhere that it can be.
    MechanismId carrier = kNone;           ///< What moves it.
    MechanismId mechanism = kNone;         ///< What it is.

    bool is_goal = false;
    bool is_exit = false; ///< A goal too.
    bool is_key = false;  ///< Something needs it.
    bool is_door = false;
    bool is_ladder = false;
    bool is_water = false;
    bool kills = false;
    std::int32_t teleport = -1; ///< The node that it leads to.
    levelpack::Vec3 teleports_to{};
    std::vector<ThingId> needs{};

    /// The finding, when it is out of reach and is no goal.
    std::optional<Code> when_missed{};

    /// Whether it matters later that the player has reached it.
    [[nodiscard]] bool is_token() const { return is_goal || is_key || is_door; }
    [[nodiscard]] bool holds_the_player() const { return is_ladder || is_water; }
    /// Whether it matters just where the player reaches it.
    [[nodiscard]] bool is_marked() const {
        return is_token() || holds_the_player() || kills || teleport >= 0;
    }
};

std::vector<Thing> gather_things(const Assembly& assembly, const levelpack::Pack& pack,
                                 const PlayFrame& frame, const Mechanisms& mechanisms);

} // namespace levelcook
