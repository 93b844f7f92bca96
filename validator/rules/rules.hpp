#pragma once

// The cooker's door to reading and checking a source. rules.cpp lists every rule.

#include "validator/base/diagnostics.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/read_context.hpp"

#include <levelpack/pack.hpp>

#include <optional>
#include <string>

namespace levelcook {

// Each reports every problem that it finds. It gives an assembly whenever there is one to check
// further, even after errors; whether that becomes a pack is for the caller to say. Paths are from
// the project root.
std::optional<Assembly> read_and_check_level(const ReadContext& context, const std::string& folder);
std::optional<Assembly> read_and_check_scene(const ReadContext& context, const std::string& file);

/// The rules that ask the assembly's pack. They use the runtime's own queries, so they test what
/// the game will do.
void check_baked(const Assembly& assembly, const levelpack::Pack& pack, Diagnostics& out);

} // namespace levelcook
