#pragma once

// Which format a scene is in. The content decides, and the file's name settles doubts.

#include "validator/base/json.hpp"
#include "validator/base/text_file.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

inline constexpr std::string_view kRowsHeader = "# SparkEngine Scene v1.0";

enum class SceneSyntax : std::uint8_t { json, rows, ini, object_lines };

SceneSyntax detect_syntax(const TextFile& file);

/// Names the format when the JSON is one of those that only look like a scene.
std::optional<std::string> find_look_alike(const Json& root);

/// Whether the JSON is meant as node JSON, and not as a reflected scene.
bool is_node_json(const Json& root);

} // namespace levelcook
