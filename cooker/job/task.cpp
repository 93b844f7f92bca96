#include "cooker/job/task.hpp"

#include "cooker/bake/sharing.hpp"
#include "cooker/cache/archive.hpp"
#include "cooker/cache/changes.hpp"
#include "cooker/cache/known_digests.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/hash/digest.hpp"
#include "cooker/job/history.hpp"
#include "cooker/job/job.hpp"
#include "cooker/job/job_step.hpp"
#include "cooker/job/publish.hpp"
#include "cooker/job/source.hpp"
#include "cooker/os/os.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <chrono>
#include <exception>
#include <new>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace levelcook {
namespace {

// An export that is still being written is given this many tries, with a longer pause after each.
constexpr int kAttempts = 3;
constexpr std::chrono::milliseconds kFirstPause{100};

std::optional<Store> store_of(const Task& task) {
    if (!task.cache_folder) return std::nullopt;
    const bool writes = task.mode != Mode::check;
    return Store(*task.cache_folder,
                 writes ? Store::Access::read_and_write : Store::Access::read_only);
}

Status status_of(const Task& task, bool succeeded, Status when_published) {
    if (!succeeded) return Status::failed;
    return task.mode == Mode::cook ? when_published : Status::valid;
}

/// An unchanged pack is left alone, so that a running game does not reload it.
bool needs_publishing(const Task& task, const Outcome& outcome, KnownDigests& known) {
    if (task.mode != Mode::cook || outcome.status == Status::failed) return false;
    const auto is_there = [&](const Digest& id) { return has_shared_pack(task.output_folder, id); };
    const bool is_in_place = levelpack::platform::status_of(task.pack).size == outcome.pack_size &&
                             known.digest_of(task.pack) == outcome.pack;
    return !is_in_place || !std::ranges::all_of(outcome.shared, is_there);
}

void publish(const Task& task, std::string bytes, std::vector<BakedSharedPack> shared,
             Outcome& outcome) {
    if (task.has_manifest) {
        outcome.unpublished = std::move(bytes);
        outcome.unpublished_shared = std::move(shared);
        return;
    }
    assert(shared.empty());
    const auto published = publish_pack(task.pack, bytes, outcome.pack);
    if (!published) outcome.fail_to_publish(task.source, published.error());
}

std::string story_of(const JobResult& result) {
    std::string story = fmt::format("{} built, {} reused", count_of(result.trees_built, "tree"),
                                    result.trees_reused);
    for (const std::string& model : result.imported)
        story += "; imported " + model;
    return story;
}

Outcome finish(const Task& task, const Store* store, JobResult result) {
    const Digest pack = digest_of(result.pack);
    if (store != nullptr) memorize(*store, task.source, task.options, result, pack);

    Outcome outcome{.status = status_of(task, result.succeeded, Status::cooked),
                    .diagnostics = std::move(result.diagnostics),
                    .record = std::move(result.record),
                    .objects_met = std::move(result.objects_met),
                    .play = std::move(result.play),
                    .pack = pack,
                    .pack_size = result.pack.size(),
                    .shared = ids_of(result.shared),
                    .story = story_of(result)};
    KnownDigests none_yet;
    if (needs_publishing(task, outcome, none_yet))
        publish(task, std::move(result.pack), std::move(result.shared), outcome);
    return outcome;
}

Outcome outcome_of_restless(const std::string& file, std::vector<Observation> record) {
    const Diagnostic why{.code = Code::source_changed,
                         .where = {.file = file},
                         .message = quote(file) + " kept changing while it was being cooked",
                         .help = "let the export finish, then cook again"};
    return {.diagnostics = {why}, .record = std::move(record)};
}

} // namespace

std::string_view name_of(Status status) {
    switch (status) {
    case Status::cooked: return "cooked";
    case Status::cached: return "cached";
    case Status::valid: return "valid";
    case Status::failed: return "failed";
    }
    return {};
}

void Outcome::fail(const Source& source, Code code, std::string message, std::string help) {
    status = Status::failed;
    diagnostics.push_back({.code = code,
                           .where = {.file = source.label()},
                           .message = std::move(message),
                           .help = std::move(help)});
}

void Outcome::fail_to_publish(const Source& source, const levelpack::Error& why) {
    is_unwritten = true;
    fail(source, Code::system_failure, why.message(),
         "the previous pack is untouched; put that right, and cook again");
}

std::optional<Outcome> finish_from_cache(const Task& task, KnownDigests& known,
                                         std::string& why_not) {
    const std::optional<Store> store = store_of(task);
    if (!store) {
        why_not = "the cache is off";
        return std::nullopt;
    }
    auto past = recall(*store, task.source, task.options, known, why_not);
    if (!past) return std::nullopt;

    Outcome outcome{.status = status_of(task, past->succeeded, Status::cached),
                    .diagnostics = std::move(past->diagnostics),
                    .record = std::move(past->inputs.record),
                    .objects_met = std::move(past->objects_met),
                    .play = std::move(past->play),
                    .pack = past->pack,
                    .pack_size = past->pack_size,
                    .shared = std::move(past->shared),
                    .story = "nothing changed"};
    if (!needs_publishing(task, outcome, known)) return outcome;

    std::optional<std::string> bytes = store->load(outcome.pack);
    std::vector<BakedSharedPack> shared;
    for (const Digest& id : outcome.shared) {
        if (std::optional<std::string> content = store->load(id))
            shared.push_back({id, *std::move(content)});
    }
    if (!bytes || shared.size() < outcome.shared.size()) {
        why_not = "its pack is no longer in the cache";
        return std::nullopt;
    }
    outcome.is_restored = true;
    outcome.story = "its pack was restored from the cache";
    publish(task, *std::move(bytes), std::move(shared), outcome);
    return outcome;
}

Outcome run_task(const Task& task, const StepListener& on_step) {
    const std::optional<Store> store = store_of(task);
    const JobMeans means{
        .threads = task.threads, .store = store ? &*store : nullptr, .on_step = on_step};
    for (int attempt = 1;; ++attempt) {
        JobResult result = run_job(task.source, task.options, means);
        const SourceFiles disk(task.source.root, digest_of);
        const auto changed = first_change_of_stamp(disk, result.record);
        if (!changed) return finish(task, means.store, std::move(result));
        if (attempt == kAttempts) return outcome_of_restless(*changed, std::move(result.record));
        std::this_thread::sleep_for(kFirstPause * attempt);
    }
}

Outcome outcome_of_crash(const Source& source, const os::Ending& worker) {
    const std::string message =
        fmt::format("cooking {} ended abruptly ({})", quote(source.label()), worker.description);
    Outcome outcome;
    const bool gave_up = worker.exit_status.has_value();
    if (worker.was_killed || gave_up) {
        outcome.fail(source, Code::system_failure, message,
                     "the machine may have run out of memory");
    } else {
        outcome.fail(source, Code::cook_crashed, message,
                     "that is a fault in levelcook or in one of its libraries; please report it");
    }
    return outcome;
}

Outcome outcome_of_exception(const Source& source) {
    Outcome outcome;
    try {
        throw;
    } catch (const std::bad_alloc&) {
        outcome.fail(source, Code::system_failure, "there is not enough memory to cook this",
                     "cook fewer sources at once, with -j");
    } catch (const std::system_error& error) {
        outcome.fail(source, Code::system_failure, error.what());
    } catch (const std::exception& error) {
        outcome.fail(source, Code::system_failure,
                     fmt::format("cooking {} failed: {}", quote(source.label()), error.what()),
                     "that is a fault in levelcook; please report it");
    }
    return outcome;
}

std::string serve_task(std::string_view description, const StepListener& on_step) {
    const Task task = unflatten<Task>(description).value();
    try {
        return flatten(run_task(task, on_step));
    } catch (const std::exception&) {
        return flatten(outcome_of_exception(task.source));
    }
}

} // namespace levelcook
