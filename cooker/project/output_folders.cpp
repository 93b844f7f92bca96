#include "cooker/project/output_folders.hpp"

#include "cooker/hash/digest.hpp"
#include "cooker/job/source.hpp"
#include "cooker/job/task.hpp"
#include "cooker/os/os.hpp"
#include "cooker/project/discovery.hpp"
#include "cooker/project/manifest.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/request.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/read_context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <system_error>
#include <vector>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

struct OutputFolder {
    fs::path path;
    std::set<fs::path> roots;   ///< Of the projects that cook into it.
    std::set<fs::path> claimed; ///< The packs of all the sources found, in any shard.
    Manifest fresh;             ///< What this run made, or would make.
};

std::map<fs::path, OutputFolder> output_folders_of(const CookRequest& request,
                                                   const CookedProject& project) {
    std::map<fs::path, OutputFolder> folders;
    if (request.names_one_pack()) return folders;

    for (const Source& source : project.discovery.sources) {
        const fs::path path = request.output_folder(source);
        OutputFolder& folder = folders[path];
        folder.path = path;
        folder.roots.insert(source.root);
        folder.claimed.insert(request.pack_of(source));
    }
    for (std::size_t i = 0; i < project.tasks.size(); ++i) {
        const Task& task = project.tasks[i];
        const Outcome& outcome = project.outcomes[i];
        if (outcome.status == Status::failed) continue;
        OutputFolder& folder = folders.at(request.output_folder(task.source));
        const std::string name = platform::to_utf8(task.pack.lexically_relative(folder.path));
        folder.fresh[name] = {
            .source = task.source.label(), .hash = to_hex(outcome.pack), .size = outcome.pack_size};
    }
    return folders;
}

/// Whether no source makes the pack, though this run searched where its source would be.
bool is_left_over(const fs::path& pack, const OutputFolder& folder, const Discovery& discovery) {
    if (pack.extension() != levelpack::format::kExtension || folder.claimed.contains(pack))
        return false;
    const fs::path relative = pack.lexically_relative(folder.path);
    for (const fs::path& root : folder.roots) {
        for (const fs::path& searched : discovery.searched)
            if (relative_within(root / relative, searched)) return true;
    }
    return false;
}

/// A source that is excluded from the search is still there.
bool source_exists(const ManifestEntry& entry, const OutputFolder& folder) {
    return std::ranges::any_of(folder.roots, [&](const fs::path& root) {
        const fs::path source = root / platform::from_utf8(entry.source);
        std::error_code error;
        return fs::is_regular_file(source, error) || fs::exists(source / kMetadataName, error);
    });
}

bool is_ours_to_remove(const fs::path& pack, const ManifestEntry& entry,
                       const OutputFolder& folder) {
    // Other projects may cook into a folder that was named with -o, so only a project's own is
    // cleared.
    const bool is_projects_own =
        folder.roots.size() == 1 && relative_within(folder.path, *folder.roots.begin());
    if (!is_projects_own) return false;
    const bool is_behind_a_link = !relative_within(resolved(pack), folder.path);
    if (is_behind_a_link) return false;

    const auto digest = digest_of_file(pack);
    return digest && to_hex(*digest) == entry.hash;
}

void drop_dead_entries(const OutputFolder& folder, Manifest& manifest, CookedProject& project) {
    const auto is_dead = [&](const Manifest::value_type& listed) {
        const auto& [name, entry] = listed;
        const fs::path pack = (folder.path / platform::from_utf8(name)).lexically_normal();
        std::error_code error;
        const bool names_a_pack_here =
            pack.extension() == levelpack::format::kExtension && relative_within(pack, folder.path);
        if (!names_a_pack_here || !fs::exists(pack, error)) return true;

        const bool is_orphan =
            is_left_over(pack, folder, project.discovery) && !source_exists(entry, folder);
        if (!is_orphan || !is_ours_to_remove(pack, entry, folder)) return false;
        if (fs::remove(pack, error)) project.removed.push_back(pack);
        return !error;
    };
    std::erase_if(manifest, is_dead);
}

void update_manifest(const OutputFolder& folder, CookedProject& project) {
    const os::FileLock lock(folder.path); // shards and other cooks merge theirs too
    const fs::path file = folder.path / kManifestName;
    const std::string shown = shown_path(file);
    auto manifest = read_manifest(file);
    if (!manifest) {
        project.problems.push_back(
            problem_with(shown, Code::pack_conflict,
                         quote(shown) + " is not levelcook's manifest, so it was left alone",
                         "cook into a folder of its own, with -o"));
        return;
    }
    for (const auto& [pack, entry] : folder.fresh)
        (*manifest)[pack] = entry;
    drop_dead_entries(folder, *manifest, project);

    const std::string json = manifest_as_json(*manifest);
    if (read_whole_file(file) == json) return;
    if (const auto written = platform::replace_file(file, json); !written)
        project.problems.push_back(
            problem_with(shown, Code::system_failure, written.error().message()));
}

std::set<fs::path> left_over_packs(const OutputFolder& folder, const Discovery& discovery) {
    std::set<fs::path> packs;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder.path, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error))
        if (is_left_over(entry->path(), folder, discovery)) packs.insert(entry->path());
    return packs;
}

} // namespace

void update_output_folders(const CookRequest& request, CookedProject& project) {
    std::set<fs::path> written_to;
    for (const Task& task : project.tasks) {
        written_to.insert(task.pack.parent_path());
        written_to.insert(request.output_folder(task.source));
    }
    for (const fs::path& folder : written_to)
        platform::remove_stray_temporaries(folder);

    for (const auto& [path, folder] : output_folders_of(request, project)) {
        std::error_code error;
        const bool has_had_a_pack = fs::is_directory(path, error);
        if (has_had_a_pack) update_manifest(folder, project);
    }
}

void check_pack(const Task& task, Outcome& outcome) {
    if (outcome.status == Status::failed) return;
    const auto on_disk = digest_of_file(task.pack);
    if (on_disk == outcome.pack) return;
    outcome.fail(task.source, Code::pack_stale,
                 fmt::format("the pack {} is {}", quote(shown_path(task.pack)),
                             on_disk ? "stale" : "missing"),
                 "run `levelcook cook` with the same options");
}

void check_output_folders(const CookRequest& request, CookedProject& project) {
    for (const auto& [path, folder] : output_folders_of(request, project)) {
        for (const fs::path& pack : left_over_packs(folder, project.discovery)) {
            const std::string shown = shown_path(pack);
            const std::string message =
                "the pack " + quote(shown) + " is left over: no source makes it";
            project.problems.push_back(problem_with(shown, Code::pack_stale, message, "delete it"));
        }

        const fs::path file = path / kManifestName;
        if (std::ranges::includes(read_manifest(file).value_or(Manifest()), folder.fresh)) continue;
        const std::string shown = shown_path(file);
        project.problems.push_back(problem_with(shown, Code::pack_stale,
                                                quote(shown) + " is missing or stale",
                                                "run `levelcook cook`"));
    }
}

} // namespace levelcook
