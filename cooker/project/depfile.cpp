#include "cooker/project/depfile.hpp"

#include "cooker/job/task.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/request.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <system_error>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

std::string escaped_for_make(const fs::path& path) {
    std::string escaped;
    for (const char letter : platform::to_utf8(path)) {
        if (letter == ' ' || letter == '#') escaped += '\\';
        if (letter == '$') escaped += '$';
        escaped += letter;
    }
    return escaped;
}

/// Spelt as it was given, since the build tool compares it with its own target.
fs::path target_of(const Task& task, const CookRequest& request) {
    if (request.names_one_pack()) return request.output;
    if (request.output.empty()) return platform::from_utf8(shown_path(task.pack));
    return request.output / task.pack.lexically_relative(request.output_folder(task.source));
}

// A build tool cannot wait for a file that is absent, so the folder in which it would appear stands
// for it. That does not work for a folder that the build writes to, which would always look
// changed.
std::set<fs::path> dependencies_of(const Task& task, const Outcome& outcome,
                                   const fs::path& depfile) {
    const std::set<fs::path> written_to{resolved("."), resolved(depfile).parent_path(),
                                        task.pack.parent_path()};
    std::set<fs::path> dependencies;
    for (const Observation& seen : outcome.record) {
        fs::path path = task.source.root;
        if (!seen.path.empty()) path /= platform::from_utf8(seen.path);
        std::error_code error;
        while (!fs::exists(path, error) && path != path.parent_path())
            path = path.parent_path();
        if (!written_to.contains(path)) dependencies.insert(path);
    }
    return dependencies;
}

} // namespace

void write_depfile(const CookRequest& request, CookedProject& project) {
    std::string rules;
    for (std::size_t i = 0; i < project.tasks.size(); ++i) {
        const Task& task = project.tasks[i];
        rules += escaped_for_make(target_of(task, request)) + ":";
        for (const fs::path& path : dependencies_of(task, project.outcomes[i], request.depfile))
            rules += " \\\n  " + escaped_for_make(path);
        rules += "\n";
    }

    std::error_code ignored; // the write says what is wrong
    fs::create_directories(resolved(request.depfile).parent_path(), ignored);
    const auto written = platform::replace_file(request.depfile, rules, {.flush = false});
    if (!written) {
        project.problems.push_back(problem_with(platform::to_utf8(request.depfile),
                                                Code::system_failure, written.error().message()));
    }

    // An unchanged pack was not written, but the build tool must see it as newer than its sources.
    for (std::size_t i = 0; i < project.tasks.size(); ++i) {
        if (project.outcomes[i].status == Status::failed) continue;
        fs::last_write_time(project.tasks[i].pack, fs::file_time_type::clock::now(), ignored);
    }
}

} // namespace levelcook
