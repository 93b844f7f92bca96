#pragma once

#include "validator/level/level_assembly.hpp"
#include "validator/level/level_assets.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/read_context.hpp"

namespace levelcook {

/// Only for those entries of `instances` whose asset has marks, since a mark needs a node.
void add_nodes_for_listed_instances(const LevelMetadata& metadata, AssembledLevel& assembled);

/// Adds the level's assets, and an instance wherever an `INST_` object or an entry of `instances`
/// places one. The nodes must be there already.
void add_props(const ReadContext& context, const LevelSource& level, LevelAssets& assets,
               AssembledLevel& assembled);

} // namespace levelcook
