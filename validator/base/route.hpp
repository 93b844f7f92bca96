#pragma once

// The ways that the playtest has played. They are in the pack's own coordinates.

#include <levelpack/math.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// A part of a way, in which the player moves in one manner.
struct Leg {
    enum class Kind : std::uint8_t {
        walk,
        crouch,
        jump,
        drop,
        climb,
        swim,
        ride,
        open,
        teleport,
        link,
    };

    Kind kind = Kind::walk;
    std::vector<levelpack::Vec3> points{}; ///< Of the feet. It starts where the last leg ended.
    std::string object{};                  ///< The door, lift, ladder, zone or link.
};

std::string_view name_of(Leg::Kind kind);

struct Route {
    std::string goal{};
    std::string spawn{}; ///< Empty when it starts from a point of the settings.
    std::vector<Leg> legs{};
};

/// A level rectangle of floor that the player gets to, from one corner to the opposite one.
struct FloorPatch {
    levelpack::Vec3 from{};
    levelpack::Vec3 to{};
    bool is_trap = false;
};

struct PlaySummary {
    float floor_reached = 0; ///< A share, from 0 to 1.
    std::uint32_t goals = 0; ///< Of the level, reached or not.
    std::vector<Route> routes{};
    std::vector<FloorPatch> reach{}; ///< Only when it is asked for.
};

} // namespace levelcook
