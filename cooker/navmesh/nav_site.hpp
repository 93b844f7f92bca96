#pragma once

#include "runtime-loader/navigation/tile_check.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace levelcook {

/// The doors that must be open for a body to stand somewhere. They are sorted.
using Doors = std::vector<MechanismId>;

/// The level as one agent's mesh is made of it: with its doors open and without its lifts. Points
/// are in Detour's axes. Its const members are safe from many threads.
class NavSite {
public:
    /// Cells along a tile's side.
    static constexpr int kTileCells = 256;
    /// Cells that are worn off each edge of a floor.
    static constexpr int kErosion = 4;

    struct Floor {
        std::uint8_t surface = 0;
        Doors doors;

        friend auto operator<=>(const Floor&, const Floor&) = default;
    };

    /// `surfaces` are the areas, of which the first stands for any other. It opens the stage's
    /// doors, which must stay so while tiles are made.
    NavSite(Stage& stage, const levelpack::Pack& pack, const levelpack::Transform& pack_to_detour,
            const std::vector<std::string>& surfaces);

    const levelpack::PlayerBody body;
    const float cell; ///< Metres.
    const levelpack::Transform to_detour;
    const levelpack::Transform from_detour;
    const levelpack::Bounds bounds;
    const levelpack::navigation::TileGrid grid;

    [[nodiscard]] std::vector<levelpack::Triangle> triangles_in(const levelpack::Bounds& box) const;
    [[nodiscard]] bool has_triangles_in(const levelpack::Bounds& box) const;
    /// Whether anything near the box can make `is_forbidden` true.
    [[nodiscard]] bool has_hazards_in(const levelpack::Bounds& box) const;
    /// It would die there, swim, be sent away, or stand in a lift's way.
    [[nodiscard]] bool is_forbidden(levelpack::Vec3 feet) const;
    /// Whether the controller finds ground there, or slides off.
    [[nodiscard]] bool holds_the_body(levelpack::Vec3 feet) const;
    [[nodiscard]] bool is_inside_a_solid(levelpack::Vec3 feet) const;
    [[nodiscard]] Floor floor_at(levelpack::Vec3 feet) const;

private:
    [[nodiscard]] levelpack::Vec3 in_frame(levelpack::Vec3 point) const;
    [[nodiscard]] levelpack::Bounds in_frame(const levelpack::Bounds& box) const;
    [[nodiscard]] bool is_moved_by_a_lift(MechanismId id) const;
    [[nodiscard]] bool is_a_hazard(ThingId id) const;
    [[nodiscard]] bool is_in_the_way_when_shut(MechanismId door, levelpack::Vec3 feet) const;
    [[nodiscard]] levelpack::Bounds room_for(const levelpack::Bounds& feet) const;

    const Stage& stage_;
    PlayFrame with_doors_shut_;
    const std::vector<std::string>& surfaces_;
};

} // namespace levelcook
