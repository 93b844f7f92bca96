#pragma once

// Facts about a verified pack that more than one report shows.

#include <levelpack/pack.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace levelcook {

/// Of the colliders alone, without the props.
std::uint64_t collision_triangles(const levelpack::Pack& pack);
struct SolidInstances {
    std::uint64_t count = 0;
    std::uint64_t triangles = 0; ///< Counting every copy.
};
SolidInstances solid_instances(const levelpack::Pack& pack);

/// All that queries read.
std::uint64_t collision_bytes(const levelpack::Pack& pack);
/// The name in the level's or the scene's metadata, which may be empty.
std::string title_of(const levelpack::Pack& pack);

std::string_view name_of(levelpack::PackKind kind);

} // namespace levelcook
