#include "cooker/job/task.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/cache/changes.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/hash/digest.hpp"
#include "cooker/job/history.hpp"
#include "cooker/job/job.hpp"
#include "cooker/job/publish.hpp"
#include "cooker/job/source.hpp"
#include "cooker/os/os.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/progress.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"

#include <fmt/core.h>

#include <chrono>
#include <new>
#include <system_error>
#include <thread>
#include <utility>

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
bool needs_publishing(const Task& task, const Outcome& outcome) {
    if (task.mode != Mode::cook || outcome.status == Status::failed) return false;
    return !holds_bytes(task.pack, outcome.pack_size, outcome.pack);
}

void publish(const Task& task, std::string_view bytes, Outcome& outcome) {
    const auto published = publish_pack(task.pack, bytes, outcome.pack);
    if (published) return;
    outcome.fail(
        task.source, Code::system_failure, published.error().message(),
        "check the disk's free space and the folder's permissions; the previous pack is untouched");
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
                    .pack = pack,
                    .pack_size = result.pack.size(),
                    .story = story_of(result)};
    if (needs_publishing(task, outcome)) publish(task, result.pack, outcome);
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

std::optional<Outcome> finish_from_cache(const Task& task, std::string& why_not) {
    const std::optional<Store> store = store_of(task);
    if (!store) {
        why_not = "the cache is off";
        return std::nullopt;
    }
    auto past = recall(*store, task.source, task.options, why_not);
    if (!past) return std::nullopt;

    Outcome outcome{.status = status_of(task, past->succeeded, Status::cached),
                    .diagnostics = std::move(past->diagnostics),
                    .record = std::move(past->inputs.record),
                    .pack = past->pack,
                    .pack_size = past->pack_size,
                    .story = "nothing changed"};
    if (!needs_publishing(task, outcome)) return outcome;

    const auto bytes = store->load(outcome.pack);
    if (!bytes) {
        why_not = "its pack is no longer in the cache";
        return std::nullopt;
    }
    outcome.story = "its pack was restored from the cache";
    publish(task, *bytes, outcome);
    return outcome;
}

Outcome run_task(const Task& task, const Progress& progress) {
    const std::optional<Store> store = store_of(task);
    const JobMeans means{
        .threads = task.threads, .store = store ? &*store : nullptr, .progress = progress};
    for (int attempt = 1;; ++attempt) {
        JobResult result = run_job(task.source, task.options, means);
        const auto changed = first_change_of_stamp(task.source.root, result.record);
        if (!changed) return finish(task, means.store, std::move(result));
        if (attempt == kAttempts) return outcome_of_restless(*changed, std::move(result.record));
        std::this_thread::sleep_for(kFirstPause * attempt);
    }
}

Outcome outcome_of_crash(const Source& source, const os::Ending& worker) {
    const std::string message =
        fmt::format("cooking {} ended abruptly ({})", quote(source.label()), worker.description);
    Outcome outcome;
    if (worker.was_killed) {
        outcome.fail(source, Code::system_failure, message,
                     "the machine may have run out of memory");
    } else {
        outcome.fail(
            source, Code::cook_crashed, message,
            "one of its models is probably damaged; export them again, as .glb if you can");
    }
    return outcome;
}

std::string serve_task(std::string_view description, const Progress& progress) {
    const Task task = unflatten<Task>(description).value();
    Outcome outcome;
    try {
        outcome = run_task(task, progress);
    } catch (const std::bad_alloc&) {
        outcome.fail(task.source, Code::system_failure, "there is not enough memory to cook this",
                     "cook fewer sources at once, with -j");
    } catch (const std::system_error& error) {
        outcome.fail(task.source, Code::system_failure, error.what());
    }
    return flatten(outcome);
}

} // namespace levelcook
