#pragma once

#include "validator/level/level_assembly.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/read_context.hpp"

namespace levelcook {

/// Adds what the level's own model draws, and what of it collides. The spawn must be there already,
/// since a collider around it is a room.
void add_geometry(const ReadContext& context, const LevelSource& level, AssembledLevel& assembled);

} // namespace levelcook
