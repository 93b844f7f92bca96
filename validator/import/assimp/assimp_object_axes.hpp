#pragma once

#include "validator/import/model.hpp"

namespace levelcook::assimp {

/// In an FBX or Collada file each object keeps the up axis and the unit of the editor that it came
/// from, so an upright one may have a quarter turn and a scale of 0.01. This moves those into the
/// meshes, as a glTF exporter does, so that a prop's placeholder stands upright. Nothing moves.
void use_usual_object_axes(Model& model, double metres_in_a_unit);

} // namespace levelcook::assimp
