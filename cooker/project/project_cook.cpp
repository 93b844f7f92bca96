#include "cooker/project/project_cook.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/job/job_step.hpp"
#include "cooker/job/source.hpp"
#include "cooker/job/task.hpp"
#include "cooker/job/workers.hpp"
#include "cooker/project/case_twins.hpp"
#include "cooker/project/depfile.hpp"
#include "cooker/project/discovery.hpp"
#include "cooker/project/output_folders.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/project_digests.hpp"
#include "cooker/project/publishing.hpp"
#include "cooker/project/request.hpp"
#include "cooker/project/unmatched_settings.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/parallel.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

/// Under a project's root.
constexpr std::string_view kDefaultCacheFolder = ".levelcook-cache";
constexpr std::uint64_t kBytesPerMiB = std::uint64_t{1} << 20;

// Each publishing writes the whole manifest, so packs that come quickly are published together.
constexpr std::chrono::milliseconds kPublishingInterval{250};
constexpr std::uint64_t kMostUnpublishedBytes = 64 * kBytesPerMiB;

Task task_for(const Source& source, const CookRequest& request, const Discovery& discovery) {
    Task task{.source = source,
              .pack = request.pack_of(source),
              .output_folder = request.output_folder(source),
              .options = request.options,
              .mode = request.mode,
              .has_manifest = !request.names_one_pack()};
    task.options.settings = discovery.settings_for(source);
    task.options.settings.pack.give_way_to(request.pack);
    if (request.use_cache)
        task.cache_folder =
            request.cache_folder.empty() ? source.root / kDefaultCacheFolder : request.cache_folder;
    return task;
}

/// Case is ignored, since the packs must also be able to live on Windows.
std::string claim_on(const fs::path& pack) { return fold_case(platform::to_utf8(pack)); }

class ProjectCook {
public:
    ProjectCook(const CookRequest& request, const CookListener& listener)
        : request_(request), listener_(listener) {}

    CookedProject run() {
        plan();
        digests_.load(project_.tasks);
        consult_cache();
        run_workers();
        publish_and_announce();
        assert(project_.outcomes.size() == project_.tasks.size());

        check_settings_match(request_, project_);
        check_case_twins(request_, project_);

        if (request_.mode == Mode::check) check_output_folders(request_, project_);
        if (request_.mode == Mode::cook) update_output_folders(request_, project_);
        if (request_.mode != Mode::check) {
            digests_.save(project_.tasks, project_.outcomes);
            trim_caches();
        }
        if (request_.mode == Mode::cook && !request_.depfile.empty())
            write_depfile(request_, project_);
        return std::move(project_);
    }

private:
    using Clock = std::chrono::steady_clock;

    /// How far a task has got.
    struct Standing {
        bool is_refused = false;
        std::optional<Outcome> outcome{};
        std::string why_not_cached{};
    };

    void plan() {
        assert(request_.shard >= 1 && request_.shard <= request_.shard_count);
        project_.discovery = discover(request_.paths, request_.root, request_.output);
        project_.problems = project_.discovery.problems;
        mention_what_was_passed_over();
        const std::vector<Source>& sources = project_.discovery.sources;
        if (request_.names_one_pack() && sources.size() > 1) {
            throw UsageError(
                fmt::format("-o names one pack, but there are {} sources; name a folder instead",
                            sources.size()));
        }

        std::map<std::string, std::vector<const Source*>> claimants; // those of other shards too
        for (const Source& source : sources)
            claimants[claim_on(request_.pack_of(source))].push_back(&source);
        for (std::size_t i = request_.shard - 1; i < sources.size(); i += request_.shard_count) {
            const Task& task =
                project_.tasks.emplace_back(task_for(sources[i], request_, project_.discovery));
            const std::optional<Outcome> refusal = refusal_of(task, claimants[claim_on(task.pack)]);
            standings_.push_back({.is_refused = refusal.has_value(), .outcome = refusal});
        }
    }

    void mention_what_was_passed_over() {
        for (const auto& [path, why, help] : project_.discovery.passed_over) {
            const std::string shown = shown_path(path);
            project_.remark(
                request_, project_.discovery.root_of(path.parent_path()), shown,
                {.code = Code::source_passed_over,
                 .message = fmt::format("{} {}, so the search did not take it", quote(shown), why),
                 .help = help});
        }
    }

    /// The outcome of a task that is not even tried.
    [[nodiscard]] std::optional<Outcome>
    refusal_of(const Task& task, const std::vector<const Source*>& claimants) const {
        Outcome refusal{.status = Status::failed};
        const bool has_broken_settings = project_.discovery.roots.at(task.source.root).is_broken();
        if (has_broken_settings) return refusal; // which are reported once, for the project
        const std::string name = manifest_name_of(task, task.output_folder);
        if (task.has_manifest && !text::is_utf8(name)) {
            refusal.fail(task.source, Code::path_encoding,
                         fmt::format("the name {} is not UTF-8, so the manifest cannot list it",
                                     quote(name)),
                         "rename it");
            return refusal;
        }

        if (claimants.size() == 1) return std::nullopt;

        std::vector<std::string> shown;
        shown.reserve(claimants.size());
        for (const Source* source : claimants)
            shown.push_back(shown_path(source->root / platform::from_utf8(source->path)));
        refusal.fail(task.source, Code::pack_conflict,
                     fmt::format("{} would write the same pack, {}", quote_list(shown),
                                 quote(shown_path(task.pack))),
                     "rename one of them");
        return refusal;
    }

    // On threads, since a hit runs no importer and is cheaper than starting a process.
    void consult_cache() {
        std::mutex one_at_a_time;
        parallel_for(standings_.size(), request_.threads, [&](std::size_t i) {
            if (standings_[i].is_refused) return;
            const Task& task = project_.tasks[i];
            std::optional<Outcome> outcome =
                finish_from_cache(task, digests_.of(task), standings_[i].why_not_cached);
            const std::lock_guard lock(one_at_a_time);
            if (outcome) take_outcome(i, *std::move(outcome));
        });
        publish_and_announce();
    }

    void run_workers() {
        std::vector<std::size_t> task_of_job;
        for (std::size_t i = 0; i < standings_.size(); ++i)
            if (!standings_[i].outcome) task_of_job.push_back(i);
        const std::size_t job_count = task_of_job.size();
        if (job_count == 0) return;

        const auto workers =
            static_cast<unsigned>(std::min<std::size_t>(job_count, request_.threads));
        for (const std::size_t i : task_of_job)
            project_.tasks[i].threads = request_.threads / workers;

        WorkerJobs jobs{.kind = kTaskWorker, .count = job_count};
        jobs.describe = [&](std::size_t job) { return flatten(project_.tasks[task_of_job[job]]); };
        jobs.finished = [&](std::size_t job, const WorkerResult& result) {
            take_result(task_of_job[job], result);
        };
        jobs.progress = [&](const Headway& headway) {
            listener_.progress(headway, project_.tasks[task_of_job[headway.job]]);
        };
        run_in_workers(jobs, workers);
    }

    void take_result(std::size_t task, const WorkerResult& result) {
        Outcome outcome = result.reply
                              ? unflatten<Outcome>(*result.reply).value()
                              : outcome_of_crash(project_.tasks[task].source, result.ending);
        const std::string& why = standings_[task].why_not_cached;
        outcome.story = outcome.story.empty() ? why : why + "; " + outcome.story;
        take_outcome(task, std::move(outcome));
    }

    void take_outcome(std::size_t task, Outcome outcome) {
        if (!outcome.unpublished.empty()) {
            unpublished_tasks_.push_back(task);
            unpublished_bytes_ += outcome.unpublished.size();
            for (const BakedSharedPack& shared : outcome.unpublished_shared)
                unpublished_bytes_ += shared.bytes.size();
        }
        standings_[task].outcome = std::move(outcome);

        const bool is_time = Clock::now() >= next_publishing_;
        if (unpublished_tasks_.empty() || is_time || unpublished_bytes_ > kMostUnpublishedBytes)
            publish_and_announce();
    }

    void publish_and_announce() {
        std::map<fs::path, std::vector<FinishedTask>> by_folder;
        for (const std::size_t i : std::exchange(unpublished_tasks_, {})) {
            const Task& task = project_.tasks[i];
            by_folder[task.output_folder].push_back({&task, &*standings_[i].outcome});
        }
        for (const auto& [folder, finished] : by_folder) {
            publish_together(folder, finished);
            next_publishing_ = Clock::now() + kPublishingInterval;
        }
        unpublished_bytes_ = 0;

        announce_finished();
    }

    /// Those that no unfinished task comes before.
    void announce_finished() {
        for (std::size_t i = project_.outcomes.size(); i < standings_.size(); ++i) {
            if (!standings_[i].outcome) return;
            Outcome& outcome = project_.outcomes.emplace_back(std::move(*standings_[i].outcome));
            if (request_.mode == Mode::check) check_pack(project_.tasks[i], outcome);
            listener_.finished(project_.tasks[i], outcome);
        }
    }

    void trim_caches() const {
        std::set<fs::path> folders;
        for (const Task& task : project_.tasks)
            if (task.cache_folder) folders.insert(*task.cache_folder);
        for (const fs::path& folder : folders)
            Store(folder).trim(request_.cache_mib * kBytesPerMiB);
    }

    const CookRequest& request_;
    const CookListener& listener_;
    CookedProject project_;
    std::vector<Standing> standings_; ///< One for each task.
    ProjectDigests digests_;

    std::vector<std::size_t> unpublished_tasks_;
    std::uint64_t unpublished_bytes_ = 0;
    Clock::time_point next_publishing_ = Clock::now();
};

} // namespace

CookedProject cook_project(const CookRequest& request, const CookListener& listener) {
    return ProjectCook(request, listener).run();
}

} // namespace levelcook
