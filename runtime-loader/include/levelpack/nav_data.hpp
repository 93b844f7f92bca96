#pragma once

// What `--navmesh` puts in a pack, as it lies there. `NavMesh`, in <levelpack/navigation.hpp>, is
// the way to use it. Names and spans are valid while the pack lives.

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/table.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace levelpack {

/// A way of getting about.
enum class Gait : std::uint8_t { walk, crouch, jump, drop, climb, swim, ride, teleport, link };

/// The bit of a Detour polygon's flags which says that it asks for that gait.
constexpr std::uint16_t nav_flag_of(Gait gait) {
    return static_cast<std::uint16_t>(1U << static_cast<unsigned>(gait));
}
/// The bit that a polygon has while a door of its is shut.
inline constexpr std::uint16_t kNavShut = 0x8000;
/// The Detour area of off-mesh links. Each lower one is an index into `Pack::nav_surfaces()`.
inline constexpr std::uint8_t kNavLinkArea = 63;

/// A part of an off-mesh link, as the playtest played it.
struct NavLinkLeg {
    Gait gait = Gait::walk;
    std::string_view object;      ///< The lift, ladder, zone or link; else empty.
    std::span<const Vec3> points; ///< Of the feet.
};

/// A polygon that cannot be used while a door is shut, or a teleporter is locked.
struct NavDoorPolygon {
    std::int32_t node = -1;
    std::uint32_t tile = 0; ///< An index into `NavAgent::tiles`.
    std::uint32_t polygon = 0;
};

/// The mesh for one body. Detour has Y up: a pack's (x, y, z) is (x, z, -y) there if it has Z up.
struct NavAgent {
    std::string_view name;
    PlayerBody body;
    Vec3 origin;         ///< Of the grid of tiles, in Detour's axes.
    float tile_size = 0; ///< Metres.
    /// As `dtCreateNavMeshData` made them. They have not been checked, and Detour would write to
    /// them.
    Table<std::span<const std::byte>> tiles;
    Table<Table<NavLinkLeg>> links; ///< By the `userId` of an off-mesh connection.
    Table<NavDoorPolygon> door_polygons;
};

} // namespace levelpack
