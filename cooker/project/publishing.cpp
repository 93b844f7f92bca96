#include "cooker/project/publishing.hpp"

#include "cooker/bake/sharing.hpp"
#include "cooker/hash/digest.hpp"
#include "cooker/job/publish.hpp"
#include "cooker/job/task.hpp"
#include "cooker/os/os.hpp"
#include "cooker/project/manifest.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/parallel.hpp"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

/// They mostly wait for the disk, which serves several flushes in the time of one.
constexpr unsigned kWritingThreads = 8;

/// They are whole on the disk before any pack that needs them is, and no pack needs them yet.
void publish_shared_packs(const fs::path& folder, std::span<const FinishedTask> finished) {
    std::map<Digest, const std::string*> bytes_of_missing;
    for (const FinishedTask each : finished) {
        for (const BakedSharedPack& shared : each.outcome->unpublished_shared)
            if (!has_shared_pack(folder, shared.id)) bytes_of_missing[shared.id] = &shared.bytes;
    }

    const std::vector<std::pair<Digest, const std::string*>> missing(bytes_of_missing.begin(),
                                                                     bytes_of_missing.end());
    std::vector<Result<void>> written(missing.size());
    parallel_for(missing.size(), kWritingThreads, [&](std::size_t i) {
        const auto [id, bytes] = missing[i];
        written[i] = publish_pack(path_of_shared_pack(folder, id), *bytes, id);
    });

    for (const auto [task, outcome] : finished) {
        for (std::size_t i = 0; i < missing.size() && !outcome->is_unwritten; ++i) {
            if (written[i] || std::ranges::count(outcome->shared, missing[i].first) == 0) continue;
            outcome->fail_to_publish(task->source, written[i].error());
            outcome->unpublished.clear();
        }
        outcome->unpublished_shared.clear();
    }
}

/// For each task, the file that holds its new pack, or an empty path.
std::vector<fs::path> stage_packs(std::span<const FinishedTask> finished) {
    std::vector<fs::path> staged(finished.size());
    parallel_for(finished.size(), kWritingThreads, [&](std::size_t i) {
        const auto [task, outcome] = finished[i];
        const std::string bytes = std::exchange(outcome->unpublished, {});
        if (bytes.empty()) return;

        const Result<fs::path> written = stage_file(task->pack, bytes, outcome->pack);
        if (written) {
            staged[i] = *written;
        } else {
            outcome->fail_to_publish(task->source, written.error());
        }
    });
    return staged;
}

void place_pack(const fs::path& staged, const Task& task, Outcome& outcome) {
    const platform::FileStamp as_staged = platform::stamp_of(staged);
    if (const Result<void> placed = put_in_place(staged, task.pack); !placed) {
        outcome.fail_to_publish(task.source, placed.error());
        return;
    }

    // A rename changes the stamp's time, and a cook that names one pack takes no lock.
    const platform::FileStamp as_placed = platform::stamp_of(task.pack);
    const bool is_same_file = as_placed.front() == as_staged.front();
    if (is_same_file) outcome.published_stamp = as_placed;
}

Manifest with_entries(Manifest manifest, const fs::path& folder,
                      std::span<const FinishedTask> finished, std::span<const fs::path> staged) {
    for (std::size_t i = 0; i < finished.size(); ++i) {
        const auto [task, outcome] = finished[i];
        if (outcome->status == Status::failed) continue;

        const std::string name = manifest_name_of(*task, folder);
        const ManifestEntry entry = manifest_entry_of(*task, *outcome);
        const auto listed = manifest.find(name);
        if (listed != manifest.end() && listed->second == entry) continue;

        // Another cook may have replaced a pack since this one found it up to date.
        const bool is_new = !staged[i].empty();
        if (is_new || holds_bytes(task->pack, outcome->pack_size, outcome->pack))
            manifest[name] = entry;
    }
    return manifest;
}

} // namespace

std::string manifest_name_of(const Task& task, const fs::path& folder) {
    return platform::to_utf8(task.pack.lexically_relative(folder));
}

ManifestEntry manifest_entry_of(const Task& task, const Outcome& outcome) {
    ManifestEntry entry{
        .source = task.source.label(), .hash = to_hex(outcome.pack), .size = outcome.pack_size};
    for (const Digest& id : outcome.shared)
        entry.shared.push_back(file_of_shared_pack(id));
    return entry;
}

// A manifest that cannot be written is reported once, by `update_output_folders`.
void publish_together(const fs::path& folder, std::span<const FinishedTask> finished) {
    const auto has_new_pack = [](FinishedTask each) { return !each.outcome->unpublished.empty(); };
    if (std::ranges::none_of(finished, has_new_pack)) return;

    std::ignore = platform::create_folders(folder); // writing a pack says what is wrong
    const os::FileLock lock(folder);
    publish_shared_packs(folder, finished);
    const std::vector<fs::path> staged = stage_packs(finished);

    const fs::path file = folder / kManifestName;
    std::optional<fs::path> staged_manifest;
    if (const Result<Manifest> listed = read_manifest(file)) {
        const Manifest manifest = with_entries(*listed, folder, finished, staged);
        if (manifest != *listed) {
            const std::string json = manifest_as_json(manifest);
            if (const auto written = stage_file(file, json, digest_of(json)))
                staged_manifest = *written;
        }
    }

    // Only renames are left. What a failure or a kill among them leaves untrue, the end of this
    // cook or of the next puts right.
    for (std::size_t i = 0; i < finished.size(); ++i) {
        if (staged[i].empty()) continue;
        const auto [task, outcome] = finished[i];
        place_pack(staged[i], *task, *outcome);
    }
    if (staged_manifest) (void)put_in_place(*staged_manifest, file);
}

} // namespace levelcook
