#pragma once

// What a result depended on, and so whether it can be used again.

#include "cooker/cache/archive.hpp"
#include "cooker/cache/known_digests.hpp"
#include "cooker/job/archived.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace levelcook {

struct Inputs {
    std::vector<Observation> record;
    std::string panda;   ///< Panda3D's version, where a `.bam` was read.
    std::string blender; ///< Blender's identity, where a `.blend` was.

    static Inputs of(std::vector<Observation> record);
    /// The name of what differs now, if anything does.
    std::optional<std::string> first_change(const SourceFiles& disk, KnownDigests& known);
};
LEVELCOOK_MEMBERS(Inputs, record, panda, blender)

/// False when a finding was the doing of the machine or of a crash, and might not happen again.
bool is_repeatable(std::span<const Diagnostic> diagnostics);

} // namespace levelcook
