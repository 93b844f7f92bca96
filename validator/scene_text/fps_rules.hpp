#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/scene_text/entity.hpp"
#include "validator/scene_text/fps_mesh_files.hpp"

#include <span>

namespace levelcook {

/// Rules F6 to F20, on entities that were read in strict mode.
void check_fps_rules(const JsonDocument& json, std::span<const Entity> entities,
                     FpsMeshFiles& mesh_files, Diagnostics& out);

} // namespace levelcook
