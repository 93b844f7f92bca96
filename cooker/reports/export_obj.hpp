#pragma once

#include <levelpack/pack.hpp>

#include <iosfwd>
#include <string_view>

namespace levelcook {

/// Wavefront OBJ with an object for each collider and colliding instance of a verified pack.
/// Blender's importer lays it over the level. One object is in memory at a time.
void write_collision_as_obj(const levelpack::Pack& pack, std::ostream& out);

/// The first line of such a file.
inline constexpr std::string_view kExportHeading =
    "# The baked collision of a levelcook pack. Y is up.";

} // namespace levelcook
