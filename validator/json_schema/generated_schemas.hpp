#pragma once

// The two schemas (draft 7) that are written from components.def. The scene readers do not run
// them; tests/validator/json_schema/ holds each to the same verdicts as its reader.

#include <string>

namespace levelcook {

/// A `.sparkscene` in strict mode: rules F4 and F5.
std::string reflected_scene_schema();

/// A spawn point's component that the fps profile accepts: rules F5 and F17.
std::string strict_spawn_schema();

} // namespace levelcook
