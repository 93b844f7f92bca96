#pragma once

// Node JSON, which `SaveScene` writes. schemas/node_scene.schema.json says the same as this reader.

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <optional>

namespace levelcook {

/// Empty after an error.
std::optional<SceneDocument> parse_node_json(const JsonDocument& json, Diagnostics& out);

} // namespace levelcook
