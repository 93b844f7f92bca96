#pragma once

// Cooking one source is a pure job: files in; bytes, diagnostics and the record out.

#include "cooker/bake/sharing.hpp"
#include "cooker/job/job_step.hpp"
#include "cooker/job/source.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/route.hpp"
#include "validator/base/source_files.hpp"
#include "validator/level/play_settings.hpp"
#include "validator/playtest/playtest.hpp"

#include <levelpack/pack.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace levelcook {

class Store;

/// How a job is run. None of it changes the result.
struct JobMeans {
    unsigned threads = 1;
    const Store* store = nullptr;
    StepListener on_step{};
};

struct JobResult {
    std::vector<Diagnostic> diagnostics;
    std::vector<Observation> record;
    /// Those of the objects named in its settings that it has. Nothing when it could not be read.
    std::optional<std::vector<std::string>> objects_met;
    /// The pack has then been verified, and may be published.
    bool succeeded = false;
    /// Also after errors, when the source was whole enough to bake.
    std::string pack;
    std::vector<BakedSharedPack> shared; ///< Those that it needs.

    std::vector<PlaySettings::Link> links;
    std::size_t accepted_areas = 0; ///< In which the playtest's findings are waived.

    // Of a playtest that ran to its end.
    std::optional<PlaySummary> play;
    std::optional<ReachMap> reach;

    // What the job took.
    std::size_t trees_built = 0;
    std::size_t trees_reused = 0;
    std::vector<std::string> imported; ///< The shared models that were not found in the store.
};

/// Every step from a source to a pack but the last, which is to publish it.
JobResult run_job(const Source& source, const JobOptions& options, const JobMeans& means = {});

/// Opens bytes that a job has just baked.
levelpack::Pack open_baked(const std::string& bytes, std::span<const BakedSharedPack> shared = {});

} // namespace levelcook
