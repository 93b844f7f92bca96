#include "cooker/project/depfile.hpp"

#include "cooker/job/task.hpp"
#include "cooker/project/depfile_words.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/request.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/project_config.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

/// Spelt as it was given, since the build tool compares it with its own target.
fs::path target_of(const Task& task, const CookRequest& request) {
    if (request.names_one_pack()) return request.output;
    if (request.output.empty()) return platform::from_utf8(shown_path(task.pack));
    return request.output / task.pack.lexically_relative(task.output_folder);
}

// A build tool cannot wait for a file that is absent, so the folder in which it would appear stands
// for it. That does not work for a folder that the build writes to, which would always look
// changed.
std::set<fs::path> dependencies_of(const Task& task, const Outcome& outcome,
                                   const fs::path& depfile) {
    const std::set<fs::path> written_to{resolved("."), resolved(depfile).parent_path(),
                                        task.pack.parent_path()};
    std::set<std::string> asked_for{std::string(kConfigName)};
    for (const Observation& seen : outcome.record) {
        if (!is_absolute_reference(seen.path)) asked_for.insert(seen.path);
    }

    std::set<fs::path> dependencies;
    for (const std::string& name : asked_for) {
        fs::path path = task.source.root;
        if (!name.empty()) path /= platform::from_utf8(name);
        while (!platform::is_reachable(path) && path != path.parent_path())
            path = path.parent_path();
        if (!written_to.contains(path)) dependencies.insert(path);
    }
    return dependencies;
}

/// Any of ours starts with a pack's rule, and has no recipe.
bool is_foreign_file(const fs::path& file) {
    if (!platform::is_present(file)) return false;
    const std::optional<std::string> content = read_whole_file(file);
    if (!content) return true;

    std::string_view rest = *content;
    const std::string_view first = take_line(rest);
    const bool starts_as_ours = first.ends_with(".lpak:") || first.ends_with(".lpak: \\");
    return !content->empty() && (!starts_as_ours || rest.find('\t') != std::string_view::npos);
}

/// Leaves out, after a report, a rule that the build tool would misread.
std::string rules_of(const CookRequest& request, CookedProject& project) {
    const auto refuse = [&](const fs::path& path) {
        const std::string shown = platform::to_utf8(path);
        project.problems.push_back(problem_with(
            shown, Code::depfile_name,
            fmt::format("a depfile cannot name {} so that the build tool reads it right",
                        quote(shown)),
            "rename it, with letters, digits, spaces, dots and dashes only"));
    };

    std::string rules;
    std::set<std::string> all_words;
    for (std::size_t i = 0; i < project.tasks.size(); ++i) {
        const Task& task = project.tasks[i];
        const std::optional<std::string> target = word_for_target(target_of(task, request));
        if (!target) {
            refuse(target_of(task, request));
            continue;
        }

        rules += *target + ":";
        for (const fs::path& path : dependencies_of(task, project.outcomes[i], request.depfile)) {
            if (const std::optional<std::string> word =
                    word_for_dependency(path, request.depfile)) {
                rules += " \\\n  " + *word;
                all_words.insert(*word);
            } else {
                refuse(path);
            }
        }
        rules += "\n";
    }

    // With an empty rule for a file, Make cooks again when it has been deleted, and does not stop.
    for (const std::string& word : all_words)
        rules += word + ":\n";
    return rules;
}

} // namespace

void write_depfile(const CookRequest& request, CookedProject& project) {
    const std::string shown = platform::to_utf8(request.depfile);
    if (is_foreign_file(request.depfile)) {
        project.problems.push_back(
            problem_with(shown, Code::file_exists,
                         quote(shown) + " is not a depfile of levelcook's, so it was left as it is",
                         "give --depfile another name"));
        return;
    }

    std::ignore =
        platform::create_folders(request.depfile.parent_path()); // the write says what is wrong
    const auto written =
        platform::replace_file(request.depfile, rules_of(request, project), {.flush = false});
    if (!written)
        project.problems.push_back(
            problem_with(shown, Code::system_failure, written.error().message()));

    // An unchanged pack was not written, but the build tool must see it as newer than its sources.
    for (std::size_t i = 0; i < project.tasks.size(); ++i) {
        if (project.outcomes[i].status == Status::failed) continue;
        platform::touch_file(project.tasks[i].pack);
    }
}

} // namespace levelcook
