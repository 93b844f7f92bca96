// Polling works on every file system, WSL's and network ones too, where notifications do not come.

#include "cooker/project/watch.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/cache/changes.hpp"
#include "cooker/job/source.hpp"
#include "cooker/job/task.hpp"
#include "cooker/project/discovery.hpp"
#include "cooker/project/request.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/source_files.hpp"
#include "validator/level/project_config.hpp"

#include <chrono>
#include <cstddef>
#include <string>
#include <thread>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Short enough to feel immediate, and longer than the gaps between an exporter's writes.
constexpr std::chrono::milliseconds kPollInterval{200};

std::vector<Source> sources_now(const CookRequest& request) {
    return discover(request.paths, request.root, request.output).sources;
}

/// From the root.
std::vector<std::string> files_behind(const Source& source, const Outcome& outcome) {
    std::vector<std::string> files{std::string(kConfigName)};
    for (const Observation& seen : outcome.record)
        if (seen.kind != Observation::Kind::list) files.push_back(seen.path);
    const bool crashed_or_never_ran = outcome.record.empty();
    if (crashed_or_never_ran) files.push_back(source.path);
    return files;
}

/// Which sources there are, and the stamps of what they read. It is only ever compared.
std::string snapshot(const CookRequest& request, const CookedProject& last) {
    std::string state = flatten(sources_now(request));
    for (std::size_t i = 0; i < last.tasks.size(); ++i) {
        const Source& source = last.tasks[i].source;
        for (const std::string& file : files_behind(source, last.outcomes[i]))
            state += flatten(platform::stamp_of(source.root / platform::from_utf8(file)));
    }
    return state;
}

/// This also sees a save that came during the last cook, before any snapshot was taken.
bool is_outdated(const CookRequest& request, const CookedProject& last) {
    for (std::size_t i = 0; i < last.tasks.size(); ++i)
        if (first_change_of_stamp(last.tasks[i].source.root, last.outcomes[i].record)) return true;
    return sources_now(request) != last.discovery.sources;
}

} // namespace

void wait_for_change(const CookRequest& request, const CookedProject& last) {
    const std::string after_cook = snapshot(request, last);
    do {
        std::this_thread::sleep_for(kPollInterval);
    } while (!is_outdated(request, last) && snapshot(request, last) == after_cook);

    for (bool is_at_rest = false; !is_at_rest;) {
        const std::string before = snapshot(request, last);
        std::this_thread::sleep_for(kPollInterval);
        is_at_rest = snapshot(request, last) == before;
    }
}

} // namespace levelcook
