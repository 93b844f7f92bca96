#pragma once

// Rules on a baked pack. They ask the runtime's own queries, so they test what the game will do.

#include "validator/level/assembly.hpp"

#include <levelpack/pack.hpp>

namespace levelcook {

/// The ground, room and slope of each spawn.
void check_spawns(const Assembly& assembly, const levelpack::Pack& pack, Diagnostics& out);

} // namespace levelcook
