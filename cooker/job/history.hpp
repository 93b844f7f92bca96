#pragma once

// What the cache knows about a source: its last few results, each with all that it depended on.

#include "cooker/job/job.hpp"

namespace levelcook {

struct Inputs {
    std::vector<Observation> record;
    std::string panda; ///< Panda3D's version, where a `.bam` was read.

    static Inputs of(std::vector<Observation> record);
    /// What differs now, if anything.
    std::optional<std::string> first_change(const fs::path& root);
};
LEVELCOOK_MEMBERS(Inputs, record, panda)

struct PastCook {
    Digest options{};
    Inputs inputs;
    std::vector<Diagnostic> diagnostics;
    bool succeeded = false;
    Digest pack{};
    std::uint64_t pack_size = 0;
};
LEVELCOOK_MEMBERS(PastCook, options, inputs, diagnostics, succeeded, pack, pack_size)

/// False when a finding was the machine's doing, and might not happen again.
bool is_repeatable(std::span<const Diagnostic> diagnostics);

/// The result that still holds, or nothing, with the reason in `why_not`.
std::optional<PastCook> recall(const Store& store, const Source& source, const JobOptions& options,
                               std::string& why_not);
void memorize(const Store& store, const Source& source, const JobOptions& options,
              const JobResult& result, const Digest& pack);

} // namespace levelcook
