#pragma once

// What the report's page and its picture both draw. Coordinates are those of `PlayFrame`: x east, y
// north, z up.

#include "cooker/job/job.hpp"

namespace levelcook {

struct MapData {
    struct Marker {
        levelpack::Vec3 position;
        std::size_t diagnostic = 0;
    };
    struct Outline {
        std::string name;
        std::vector<levelpack::Vec3> points;
    };
    struct Prop {
        std::string name;
        levelpack::Vec3 position;
        float radius = 0;
    };

    std::vector<levelpack::Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::vector<std::uint16_t> surface_of_triangle;
    std::vector<std::pair<std::string, std::uint32_t>>
        surfaces;             ///< Each with its colour, as 0xRRGGBB.
    levelpack::Bounds bounds; ///< Around all that is drawn, markers too.
    float cut = 0; ///< The height above which the first view shows nothing, so that roofs do not
                   ///< hide floors.

    std::optional<ReachMap> reach;
    std::optional<std::pair<levelpack::Vec3, levelpack::Vec3>> spawn; ///< Its position and facing.
    std::vector<Prop> props;
    std::vector<Outline> zones;
    std::vector<Marker> markers;
};

/// `pack` is null when the source could not be baked.
MapData gather_map(const levelpack::Pack* pack, const JobResult& result);

std::string report_as_html(const std::string& source, const levelpack::Pack* pack,
                           const JobResult& result, const MapData& map);
std::string map_as_png(const MapData& map, std::span<const Diagnostic> diagnostics);

} // namespace levelcook
