#pragma once

#include "model/model.hpp"

namespace levelcook {

/// Collision triangles, wound outward. Equal vertices are one vertex.
struct Soup {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    Bounds bounds;

    [[nodiscard]] Triangled corners(std::size_t triangle) const {
        const auto [a, b, c] = triangles[triangle];
        return {vertices[a].as<double>(), vertices[b].as<double>(), vertices[c].as<double>()};
    }
};

struct PlacedMesh {
    const ModelMesh* mesh = nullptr;
    Matrix transform;
};

struct BuiltSoup {
    Soup soup;
    std::size_t zero_area = 0; ///< How many triangles were left out.
    Vec3 zero_area_near;
    /// The bounds of each closed piece that faces inward and is not a hollow in another.
    std::vector<Bounds> inside_out;
};

BuiltSoup build_soup(std::span<const PlacedMesh> meshes);

/// Reports what `build_soup` found. A piece around `inhabited` is a room, and may face inward.
void report_soup(const BuiltSoup& built, std::string_view name, const Location& where, std::optional<Vec3> inhabited,
                 Diagnostics& out);

} // namespace levelcook
