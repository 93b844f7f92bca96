#pragma once

#include "validator/base/soup.hpp"
#include "validator/import/model.hpp"

namespace levelcook {

struct PlacedMesh {
    const ModelMesh* mesh = nullptr;
    levelpack::Matrix transform;
};

struct BuiltSoup {
    Soup soup;
    std::size_t zero_area = 0; ///< How many triangles were left out.
    levelpack::Vec3 zero_area_near;
    /// The bounds of each closed piece that faces inward and is not a hollow in another.
    std::vector<levelpack::Bounds> inside_out;
};

BuiltSoup build_soup(std::span<const PlacedMesh> meshes);

/// Reports what `build_soup` found. A piece around `inhabited` is a room, and may face inward.
void report_soup(const BuiltSoup& built, std::string_view name, const Location& where,
                 std::optional<levelpack::Vec3> inhabited, Diagnostics& out);

} // namespace levelcook
