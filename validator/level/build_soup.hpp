#pragma once

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/soup.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

struct PlacedMesh {
    const ModelMesh* mesh = nullptr;
    levelpack::Matrix transform;
    std::uint32_t piece = 0;         ///< For `Soup::runs`.
    const Primitive* only = nullptr; ///< One of the mesh's, or null for all.

    [[nodiscard]] std::span<const Primitive> primitives() const {
        return only != nullptr ? std::span(only, 1) : std::span(mesh->primitives);
    }
};

struct BuiltSoup {
    Soup soup;
    std::size_t zero_area = 0;      ///< How many triangles were left out.
    levelpack::Vec3 zero_area_near; ///< The centre of the first of them.
    /// The bounds of each closed piece that faces inward and is not a hollow in another.
    std::vector<levelpack::Bounds> inside_out;
};

/// Joins meshes into one set of collision triangles, leaving out those that have no area.
BuiltSoup build_soup(std::span<const PlacedMesh> meshes);

} // namespace levelcook
