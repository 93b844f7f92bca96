#pragma once

// Cooking one source is a pure job: files in; bytes, diagnostics and the record out.

#include "cooker/bake/bake.hpp"
#include "cooker/job/archived.hpp"
#include "cooker/job/caching_baker.hpp"
#include "validator/level/read_context.hpp"
#include "validator/playtest/playtest.hpp"

namespace levelcook {

struct Source {
    fs::path root{};    ///< Absolute, with links resolved.
    std::string path{}; ///< From the root: a level's folder, which may be empty, or a scene's file.
    bool is_level = true;

    [[nodiscard]] std::string label() const { return path.empty() ? "." : path; }
    friend auto operator<=>(const Source&, const Source&) = default;
};

/// Everything on the command line that can change a job's result.
struct JobOptions {
    bool lenient = false, deny_warnings = false, playtest = false, render = true;
    Profile profile = Profile::by_name;
    Overrides overrides{};

    [[nodiscard]] Digest digest() const;
};

/// How a job is run. None of it changes the result.
struct JobMeans {
    unsigned threads = 1;
    const Store* store = nullptr;
    Progress progress{};
};

struct JobResult {
    std::vector<Diagnostic> diagnostics;
    std::vector<Observation> record;
    bool succeeded = false;
    /// Also after errors, when the source was whole enough to bake. It is only to be published
    /// after success.
    std::string pack;
    std::optional<ReachMap> reach;
    TreeCounts trees;
    std::vector<std::string> imported; ///< The shared models that were not found in the store.
};

JobResult run_job(const Source& source, const JobOptions& options, const JobMeans& means = {});

/// Opens bytes that a job has just baked.
levelpack::Pack open_baked(const std::string& bytes);

} // namespace levelcook
