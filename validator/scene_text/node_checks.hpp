#pragma once

// Checks between nodes, which several formats share.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/text_file.hpp"
#include "validator/scene_text/scene_document.hpp"

namespace levelcook {

/// Reports each parent that is out of range or closes a cycle.
void check_parents(const SceneDocument& document, const TextFile& file, Diagnostics& out);

/// Reports each name that an earlier node has, as `code`.
void check_unique_names(const SceneDocument& document, const TextFile& file, Code code,
                        Diagnostics& out);

} // namespace levelcook
