#pragma once

// What the designer marked with `lc_` keys, in the pack's own space. The game gives it its
// meaning. Names and spans are valid while the pack lives.

#include <levelpack/math.hpp>
#include <levelpack/table.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace levelpack {

/// Where a body is at one time. Two keys of the same time make a jump.
struct TrackKey {
    float seconds = 0;
    Vec3 position;
    Quat turn; ///< From how it stands at rest.
};

/// What a time past the end of a track means.
enum class Playback : std::uint8_t { once, loop, there_and_back };

/// An object that the game can move or switch off, with everything under it.
struct Body {
    std::int32_t index = -1;
    std::string_view name;
    std::int32_t node = -1;
    std::int32_t parent = -1; ///< The body that it is inside, which comes before it.
    Transform rest;           ///< Where the designer left it.
    Bounds bounds;            ///< At rest, without the bodies inside it.

    // Indices of the pack's tables of these names. Each thing is in its nearest body only.
    std::span<const std::uint32_t> colliders;
    std::span<const std::uint32_t> instances;
    std::span<const std::uint32_t> zones;
    std::span<const std::uint32_t> draws;

    Table<TrackKey> track; ///< In order of time; empty when it has none.

    /// Seconds.
    [[nodiscard]] float duration() const noexcept;
    /// Where its track puts it, while any body that it is inside stays at rest.
    [[nodiscard]] Transform pose_at(double seconds,
                                    Playback playback = Playback::once) const noexcept;
};

/// What an object means to the player.
struct Mark {
    std::string_view name;
    std::int32_t node = -1;
    std::int32_t body = -1; ///< An index into `Pack::bodies()`: the one that it is, or is in.
    Bounds bounds;          ///< At rest, with everything under it. An Empty's is its position.

    bool door = false;
    bool ladder = false;
    bool kill = false;
    bool swim = false;
    bool goal = false;     ///< Also true of an exit.
    bool passable = false; ///< It is drawn and not solid, on purpose.
    bool needed = false;   ///< Something needs it, as a door does a key.

    std::span<const std::uint32_t> needs; ///< The nodes to reach first. Each has a mark.
    std::int32_t teleport = -1;           ///< The node that it sends the player to.
    std::string_view exit;                ///< A name for `LevelManager::load_level`.
    std::string_view arrive;              ///< A spawn's name there; empty for the usual one.
};

/// A patrol route or a rail.
struct Path {
    std::string_view name;
    std::int32_t node = -1;
    std::span<const Vec3> points;
    bool closed = false; ///< The last point leads back to the first, which is not repeated.
};

} // namespace levelpack
