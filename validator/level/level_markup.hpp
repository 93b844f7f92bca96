#pragma once

// Where a level's objects take their marks from: their own properties, then their entries of the
// metadata, then their types.

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_source.hpp"

#include <string_view>
#include <vector>

namespace levelcook {

struct NodeEntries {
    std::vector<const Json*> own; ///< Of `objects` and `zones`. The first wins.
    const Json* asset = nullptr;
    std::string_view type; ///< As `object_types` spells it.
};

NodeEntries entries_of(const LevelSource& level, const AssembledLevel& assembled, int node);

bool has_marks(const Json& entry);

/// Fills in the markup and the materials' surfaces. The nodes must be there already.
void read_level_markup(const LevelSource& level, AssembledLevel& assembled, Diagnostics& out);

} // namespace levelcook
