#pragma once

#include <levelpack/pack.hpp>

#include <string>

namespace levelcook {

/// Wavefront OBJ with an object for each collider and colliding instance of a verified pack.
/// Blender's importer lays it over the level.
std::string collision_as_obj(const levelpack::Pack& pack);

} // namespace levelcook
