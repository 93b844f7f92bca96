#pragma once

// A job with the cache in front of it and publishing behind it.

#include "cooker/bake/sharing.hpp"
#include "cooker/cache/archive.hpp"
#include "cooker/cache/known_digests.hpp"
#include "cooker/job/archived.hpp"
#include "cooker/job/job_step.hpp"
#include "cooker/job/source.hpp"
#include "cooker/os/os.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/route.hpp"
#include "validator/base/source_files.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

enum class Mode : std::uint8_t {
    cook,
    validate, ///< Everything but writing the pack.
    check,    ///< Writes nothing at all, not even to the cache.
};

/// All that a worker needs to know to do one source.
struct Task {
    Source source;
    std::filesystem::path pack; ///< Where it goes.
    std::filesystem::path output_folder;
    JobOptions options;
    Mode mode = Mode::cook;
    std::optional<std::filesystem::path> cache_folder;
    unsigned threads = 1;
    bool has_manifest = false; ///< Its pack is then handed back, to be published with that.
};
LEVELCOOK_MEMBERS(Task, source, pack, output_folder, options, mode, cache_folder, threads,
                  has_manifest)

enum class Status : std::uint8_t { cooked, cached, valid, failed };
std::string_view name_of(Status status);

struct Outcome {
    Status status = Status::failed;
    std::vector<Diagnostic> diagnostics{};
    std::vector<Observation> record{};
    std::optional<std::vector<std::string>> objects_met{};
    std::optional<PlaySummary> play{};
    Digest pack{};
    std::uint64_t pack_size = 0;
    levelpack::platform::FileStamp published_stamp{};  ///< If it was published with a manifest.
    std::vector<Digest> shared{};                      ///< The shared packs that it needs.
    std::string unpublished{};                         ///< The pack, when it is handed back.
    std::vector<BakedSharedPack> unpublished_shared{}; ///< With it, all of those.
    bool is_unwritten = false; ///< Its pack was made, but could not be put in place.
    bool is_restored = false;  ///< Its pack was gone or another, and came from the cache.
    std::string story{};       ///< For --verbose: why it was cooked, and what that took.

    /// Adds an error about the source as a whole.
    void fail(const Source& source, Code code, std::string message, std::string help = {});
    void fail_to_publish(const Source& source, const levelpack::Error& why);
};
LEVELCOOK_MEMBERS(Outcome, status, diagnostics, record, objects_met, play, pack, pack_size,
                  published_stamp, shared, unpublished, unpublished_shared, is_unwritten,
                  is_restored, story)

/// The outcome, if the cache has it; else `why_not` says why. A cook puts back a pack that is gone.
std::optional<Outcome> finish_from_cache(const Task& task, KnownDigests& known,
                                         std::string& why_not);

/// Runs the job, again if a file changed under it, then remembers it and, for a cook, publishes it.
Outcome run_task(const Task& task, const StepListener& on_step);

/// For a worker that ended without a reply.
Outcome outcome_of_crash(const Source& source, const os::Ending& worker);
/// For the exception that is being handled.
Outcome outcome_of_exception(const Source& source);

/// The kind of worker that is sent a `Task` and replies with an `Outcome`, and its `JobHandler`.
inline constexpr std::string_view kTaskWorker = "task";
std::string serve_task(std::string_view description, const StepListener& on_step);

} // namespace levelcook
