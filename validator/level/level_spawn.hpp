#pragma once

#include "validator/level/assembly.hpp"
#include "validator/level/level_source.hpp"

#include <optional>

namespace levelcook {

/// The model's `SpawnPoint`, or else the metadata's `spawn.position`, which has no node.
std::optional<AssembledSpawn> choose_spawn(const LevelSource& level);

} // namespace levelcook
