#pragma once

// A job with the cache in front of it and publishing behind it.

#include "cooker/job/job.hpp"

namespace levelcook {

enum class Status : std::uint8_t { cooked, cached, valid, failed };
std::string_view name_of(Status status);

struct Task {
    Source source;
    fs::path pack; ///< Where it goes.
};

struct Outcome {
    Status status = Status::failed;
    std::vector<Diagnostic> diagnostics{};
    std::vector<Observation> record{};
    Digest pack{};
    std::uint64_t pack_size = 0;
    std::string story{}; ///< For --verbose: why it was cooked, and what that took.
};
LEVELCOOK_MEMBERS(Outcome, status, diagnostics, record, pack, pack_size, story)

/// For a worker that ended without a reply.
Outcome crash_of(const Source& source, const os::Finished& worker);

/// The outcome, if the cache has it; else `why_not` says why. With `publish`, a pack that is gone
/// is put back.
std::optional<Outcome> finish_from_cache(const Task& task, const JobOptions& options,
                                         const Store& store, bool publish, std::string& why_not);

/// Runs the job, again if a file changed under it, then remembers it and, with `publish`, writes
/// the pack.
Outcome run_task(const Task& task, const JobOptions& options, const JobMeans& means, bool publish);

} // namespace levelcook
