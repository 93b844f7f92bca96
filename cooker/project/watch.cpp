// Polling works on every file system, WSL's and network ones too, where notifications do not come.

#include "cooker/project/watch.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/cache/changes.hpp"
#include "cooker/job/source.hpp"
#include "cooker/job/task.hpp"
#include "cooker/project/discovery.hpp"
#include "cooker/project/project_cook.hpp"
#include "cooker/project/request.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Short enough to feel immediate, and longer than the gaps between an exporter's writes.
constexpr std::chrono::milliseconds kPollInterval{200};

/// Between two tries to write a pack. Each is a cook, though mostly from the cache.
constexpr std::chrono::seconds kRetryInterval{3};

std::ptrdiff_t count_unwritten(const CookedProject& project) {
    return std::ranges::count_if(project.outcomes, &Outcome::is_unwritten);
}

CookedProject cook_in_silence(const CookRequest& request) {
    return cook_project(request,
                        {.finished = [](const auto&...) {}, .progress = [](const auto&...) {}});
}

/// From the root.
std::vector<std::string> files_behind(const Source& source, const Outcome& outcome) {
    std::vector<std::string> files;
    for (const Observation& seen : outcome.record) {
        if (seen.kind != Observation::Kind::list && !is_absolute_reference(seen.path))
            files.push_back(seen.path);
    }

    const bool crashed_or_never_ran = outcome.record.empty();
    if (crashed_or_never_ran) files.push_back(source.path);
    return files;
}

/// Which sources there are, and the stamps of their settings. It is only ever compared.
std::string state_of(const Discovery& found) {
    std::string state = flatten(found.sources);
    for (const auto& [root, project] : found.roots)
        state += flatten(project.stamp);
    return state;
}

/// Looks at stamps and folders alone, and reads a file only after it has changed.
class Watcher {
public:
    Watcher(const CookRequest& request, const CookedProject& last)
        : request_(request), last_(last), found_(last.discovery) {}

    /// The state of the project, with the stamps of what its sources read.
    std::string snapshot() {
        found_ = discover(request_.paths, request_.root, request_.output, found_);

        std::string state = state_of(found_);
        for (std::size_t i = 0; i < last_.tasks.size(); ++i) {
            const Source& source = last_.tasks[i].source;
            for (const std::string& file : files_behind(source, last_.outcomes[i]))
                state += flatten(platform::stamp_of(source.root / platform::from_utf8(file)));
        }
        return state;
    }

    /// This also sees a save that came during the last cook, before any snapshot was taken.
    [[nodiscard]] bool is_outdated() const {
        std::map<std::filesystem::path, SourceFiles> disks;
        for (std::size_t i = 0; i < last_.tasks.size(); ++i) {
            const std::filesystem::path& root = last_.tasks[i].source.root;
            const SourceFiles& disk = disks.try_emplace(root, root, digest_of).first->second;
            if (first_change_of_stamp(disk, last_.outcomes[i].record)) return true;
        }
        return state_of(found_) != state_of(last_.discovery);
    }

private:
    const CookRequest& request_;
    const CookedProject& last_;
    Discovery found_; ///< At the latest snapshot.
};

} // namespace

void wait_for_change(const CookRequest& request, const CookedProject& last) {
    Watcher watcher(request, last);
    const std::string after_cook = watcher.snapshot();
    const std::ptrdiff_t unwritten = count_unwritten(last);
    auto next_try = std::chrono::steady_clock::now() + kRetryInterval;
    do {
        if (unwritten > 0 && std::chrono::steady_clock::now() >= next_try) {
            if (count_unwritten(cook_in_silence(request)) < unwritten) return;
            next_try = std::chrono::steady_clock::now() + kRetryInterval;
        }
        std::this_thread::sleep_for(kPollInterval);
    } while (watcher.snapshot() == after_cook && !watcher.is_outdated());

    for (bool is_at_rest = false; !is_at_rest;) {
        const std::string before = watcher.snapshot();
        std::this_thread::sleep_for(kPollInterval);
        is_at_rest = watcher.snapshot() == before;
    }
}

} // namespace levelcook
