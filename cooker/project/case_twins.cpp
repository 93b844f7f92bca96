#include "cooker/project/case_twins.hpp"

#include "runtime-loader/platform/disk.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

/// By their project's root, and from it.
std::map<fs::path, std::set<std::string>> folders_used(const CookedProject& project) {
    std::map<fs::path, std::set<std::string>> used;
    for (std::size_t i = 0; i < project.tasks.size(); ++i) {
        std::set<std::string>& folders = used[project.tasks[i].source.root];
        for (const Observation& seen : project.outcomes[i].record) {
            if (seen.kind != Observation::Kind::locate || is_absolute_reference(seen.path))
                continue;
            std::string_view folder = folder_of(seen.path);
            while (folders.emplace(folder).second)
                folder = folder_of(folder);
        }
    }
    return used;
}

/// Each has two paths or more, sorted.
std::vector<std::vector<std::string>> twins_in(const fs::path& root, const std::string& folder) {
    std::map<std::string, std::vector<std::string>> by_folded_name;
    std::error_code ignored; // a job has said what is wrong with the folder
    for (const auto& entry : platform::entries_of(root / platform::from_utf8(folder), ignored)) {
        const std::string name = platform::to_utf8(entry.path.filename());
        by_folded_name[fold_case(composed_form(name))].push_back(path_in(folder, name));
    }

    std::vector<std::vector<std::string>> twins;
    for (auto& [folded, paths] : by_folded_name) {
        std::ranges::sort(paths);
        if (paths.size() > 1) twins.push_back(std::move(paths));
    }
    return twins;
}

} // namespace

void check_case_twins(const CookRequest& request, CookedProject& project) {
    for (const auto& [root, folders] : folders_used(project)) {
        for (const std::string& folder : folders) {
            for (const std::vector<std::string>& paths : twins_in(root, folder)) {
                project.remark(request, root, paths[0],
                               {.code = Code::path_twins,
                                .where = {.file = paths[0]},
                                .message = quote_list(paths) +
                                           " differ only in case, so a disk on Windows "
                                           "or macOS can hold only one of them",
                                .help = "delete or rename all but one"});
            }
        }
    }
}

} // namespace levelcook
