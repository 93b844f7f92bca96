#include "cooker/job/task.hpp"

#include "cooker/job/history.hpp"

#include <thread>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr int kAttempts = 3;

Result<void> write_pack(const fs::path& file, std::string_view bytes) {
    std::error_code error;
    if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
    if (error)
        return Error(ErrorCode::io,
                     fmt::format("cannot create the folder {}: {}",
                                 quote(platform::to_utf8(file.parent_path())), error.message()));
    if (fs::exists(file, error) && !fs::is_regular_file(file, error))
        return Error(ErrorCode::io,
                     fmt::format("cannot write {}: something that is not a file has that name",
                                 quote(platform::to_utf8(file))));
    const auto check = [](const fs::path& written) -> Result<void> {
        const auto pack = Pack::open(written);
        return pack ? pack->verify() : pack.error();
    };
    return platform::replace_file(file, bytes, {check});
}

void publish_pack(const Task& task, std::string_view bytes, Outcome& outcome) {
    const auto written = write_pack(task.pack, bytes);
    if (written) return;
    outcome.status = Status::failed;
    outcome.diagnostics.push_back({Code::system_failure,
                                   {.file = task.source.label()},
                                   written.error().message(),
                                   "check the disk's free space and the folder's permissions; the "
                                   "previous pack is untouched"});
}

std::string story_of(const JobResult& result) {
    std::string story = fmt::format("{} built, {} reused", count_of(result.trees.built, "tree"),
                                    result.trees.reused);
    for (const std::string& model : result.imported)
        story += "; imported " + model;
    return story;
}

} // namespace

std::string_view name_of(Status status) {
    constexpr std::array<std::string_view, 4> names{"cooked", "cached", "valid", "failed"};
    return names.at(static_cast<std::size_t>(status));
}

Outcome crash_of(const Source& source, const os::Finished& worker) {
    return {.diagnostics = {
                {worker.killed ? Code::system_failure : Code::cook_crashed,
                 {.file = source.label()},
                 fmt::format("cooking {} ended abruptly ({})", quote(source.label()), worker.how),
                 worker.killed ? "the machine may have run out of memory"
                               : "one of its models is probably damaged; export them again, as "
                                 ".glb if you can"}}};
}

std::optional<Outcome> finish_from_cache(const Task& task, const JobOptions& options,
                                         const Store& store, bool publish, std::string& why_not) {
    auto past = recall(store, task.source, options, why_not);
    if (!past) return std::nullopt;
    Outcome outcome{!past->succeeded ? Status::failed
                    : publish        ? Status::cached
                                     : Status::valid,
                    std::move(past->diagnostics),
                    std::move(past->inputs.record),
                    past->pack,
                    past->pack_size,
                    "nothing changed"};
    if (!past->succeeded || !publish || digest_of_file(task.pack) == past->pack) return outcome;
    const auto bytes = store.load(past->pack);
    why_not = "its pack is no longer in the cache";
    if (!bytes) return std::nullopt;
    outcome.story = "its pack was restored from the cache";
    publish_pack(task, *bytes, outcome);
    return outcome;
}

Outcome run_task(const Task& task, const JobOptions& options, const JobMeans& means, bool publish) {
    for (int attempt = 1;; ++attempt) {
        JobResult result = run_job(task.source, options, means);
        if (const auto changed = first_change(task.source.root, result.record, true)) {
            if (attempt == kAttempts)
                return {
                    .diagnostics = {{Code::source_changed,
                                     {.file = *changed},
                                     quote(*changed) + " kept changing while it was being cooked",
                                     "let the export finish, then cook again"}},
                    .record = std::move(result.record)};
            std::this_thread::sleep_for(std::chrono::milliseconds(100 * attempt));
            continue;
        }
        const Digest pack = digest_of(result.pack);
        if (means.store != nullptr) memorize(*means.store, task.source, options, result, pack);
        Outcome outcome{!result.succeeded ? Status::failed
                        : publish         ? Status::cooked
                                          : Status::valid,
                        result.diagnostics,
                        std::move(result.record),
                        pack,
                        result.pack.size(),
                        story_of(result)};
        // An unchanged pack is left alone, so that a running game does not reload it.
        std::error_code error;
        if (result.succeeded && publish &&
            (fs::file_size(task.pack, error) != result.pack.size() ||
             digest_of_file(task.pack) != pack))
            publish_pack(task, result.pack, outcome);
        return outcome;
    }
}

} // namespace levelcook
