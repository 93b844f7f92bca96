#include "cooker/project/depfile.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

std::string escaped(const fs::path& path) {
    std::string out;
    for (const char letter : platform::to_utf8(path)) {
        if (letter == ' ' || letter == '#') out += '\\';
        if (letter == '$') out += '$';
        out += letter;
    }
    return out;
}

// A build tool cannot wait for a file that is absent, so the folder in which it would appear stands
// for it. That does not work for a folder that the build itself writes to, which would always look
// changed.
std::set<fs::path> dependencies(const Task& task, const Outcome& outcome, const fs::path& depfile) {
    const std::set<fs::path> written_to{resolved("."), resolved(depfile).parent_path(),
                                        task.pack.parent_path()};
    std::set<fs::path> found;
    std::error_code error;
    for (const Observation& seen : outcome.record) {
        fs::path path = seen.path.empty() ? task.source.root
                                          : task.source.root / platform::from_utf8(seen.path);
        while (!fs::exists(path, error) && path != path.parent_path())
            path = path.parent_path();
        if (!written_to.contains(path)) found.insert(path);
    }
    return found;
}

} // namespace

void write_depfile(const CookRequest& request, CookedProject& project) {
    std::string rules;
    for (std::size_t i = 0; i < project.tasks.size(); ++i) {
        const Task& task = project.tasks[i];
        // Spelt as it was given, since the build tool compares it with its own target.
        const fs::path target =
            request.names_one_pack() ? request.output
            : request.output.empty()
                ? platform::from_utf8(shown_path(task.pack))
                : request.output / task.pack.lexically_relative(request.output_folder(task.source));
        rules += escaped(target) + ":";
        for (const fs::path& path : dependencies(task, project.outcomes[i], request.depfile))
            rules += " \\\n  " + escaped(path);
        rules += "\n";
    }
    std::error_code error;
    fs::create_directories(resolved(request.depfile).parent_path(), error);
    if (const auto written = platform::replace_file(request.depfile, rules, {.flush = false});
        !written)
        project.problems.push_back({platform::to_utf8(request.depfile),
                                    "",
                                    {{Code::system_failure, {}, written.error().message()}}});
    // An unchanged pack was not written, but the build tool must see it as newer than its sources.
    for (std::size_t i = 0; i < project.tasks.size(); ++i)
        if (project.outcomes[i].status != Status::failed)
            fs::last_write_time(project.tasks[i].pack, fs::file_time_type::clock::now(), error);
}

} // namespace levelcook
