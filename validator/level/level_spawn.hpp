#pragma once

#include "validator/level/assembly.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_source.hpp"

#include <optional>

namespace levelcook {

/// The model's `SpawnPoint`, or else the metadata's `spawn.position`, which has no node.
std::optional<AssembledSpawn> choose_spawn(const LevelSource& level);

/// Adds that one and the marked ones. The nodes and the markup must be there already.
void add_spawns(const LevelSource& level, AssembledLevel& assembled);

} // namespace levelcook
