#pragma once

// The three dialects of a .scene file. After an error, what a parser returns is not to be used.

#include "validator/base/diagnostics.hpp"
#include "validator/base/text_file.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <cstddef>

namespace levelcook {

/// The engine's limit. A parser stops at the first node past it, and leaves the report to its
/// caller.
inline constexpr std::size_t kMaxTextSceneNodes = 100'000;

inline bool has_too_many_nodes(const SceneDocument& document) {
    return document.origins.size() > kMaxTextSceneNodes;
}

SceneDocument parse_rows(const TextFile& file, Diagnostics& out);
SceneDocument parse_ini(const TextFile& file, Diagnostics& out);
SceneDocument parse_object_lines(const TextFile& file, Diagnostics& out);

} // namespace levelcook
