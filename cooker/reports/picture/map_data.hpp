#pragma once

// What the report's picture draws. Coordinates are those of `PlayFrame`: x east, y
// north, z up.

#include "validator/playtest/findings/reach_map.hpp"

#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

struct JobResult;

struct MapData {
    std::string title; ///< What it is of, and how its cook went.
    struct Surface {
        std::string name;
        std::uint32_t color = 0; ///< 0xRRGGBB.
    };
    struct Spawn {
        std::string name;
        levelpack::Vec3 position;
        levelpack::Vec3 facing;
    };
    struct Prop {
        levelpack::Vec3 position;
        float radius = 0;
    };
    struct Outline {
        std::string name;
        std::vector<levelpack::Vec3> points;
    };
    struct Marker {
        levelpack::Vec3 position;
        std::size_t diagnostic = 0; ///< An index into the job's diagnostics.
    };

    /// A run of `triangles` in one place. A prop's run is stored once, however many copies it has.
    struct Placement {
        std::uint32_t first_triangle = 0;
        std::uint32_t triangle_count = 0;
        std::uint32_t surface = 0;
        levelpack::Transform transform{};
    };

    std::vector<levelpack::Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::vector<Placement> placements;
    std::vector<Surface> surfaces;
    /// Around the collision, the spawns, the zones, the props and the markers.
    levelpack::Bounds bounds;
    /// The height above which nothing is shown, so that roofs do not hide floors.
    float cut = 0;

    std::optional<ReachMap> reach;
    std::vector<Spawn> spawns;
    std::vector<Prop> props;
    std::vector<Outline> zones;
    std::vector<Marker> markers;

    /// Calls `visit(corners, surface)` for each triangle of each placement.
    template <class Visit> void for_each_triangle(Visit visit) const {
        for (const auto& [first, count, surface, transform] : placements) {
            const bool is_mirrored = transform.determinant() < 0;
            for (auto [a, b, c] : std::span(triangles).subspan(first, count)) {
                if (is_mirrored) std::swap(b, c);
                visit(levelpack::Triangle{transform.point(vertices[a]),
                                          transform.point(vertices[b]),
                                          transform.point(vertices[c])},
                      surfaces[surface]);
            }
        }
    }
};

/// `pack` is null when the source could not be baked.
MapData gather_map(std::string_view source, const levelpack::Pack* pack, const JobResult& result);

} // namespace levelcook
