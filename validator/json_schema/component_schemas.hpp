#pragma once

#include <string>

namespace levelcook {

/// JSON Schemas (draft 7) of a `.sparkscene` in strict mode, and of a spawn point that the fps
/// profile accepts.
std::string reflected_scene_schema();
std::string strict_spawn_schema();

} // namespace levelcook
