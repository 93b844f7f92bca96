#include "cooker/project/output_folders.hpp"

#include "cooker/hash/digest.hpp"
#include "cooker/job/publish.hpp"
#include "cooker/job/source.hpp"
#include "cooker/job/task.hpp"
#include "cooker/os/os.hpp"
#include "cooker/project/discovery.hpp"
#include "cooker/project/manifest.hpp"
#include "cooker/project/pack_spelling.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/publishing.hpp"
#include "cooker/project/request.hpp"
#include "cooker/project/unused_shared_packs.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/shared_files.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/read_context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <tuple>
#include <vector>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

struct OutputFolder {
    fs::path path;
    std::set<fs::path> roots;       ///< Of the projects that cook into it.
    std::set<fs::path> claimed{};   ///< The packs of all the sources found, in any shard.
    Manifest fresh{};               ///< What this run made, or would make.
    std::set<std::string> failed{}; ///< The names of the packs that it could not make.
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
    // A project whose last source is gone may still have packs.
    for (const fs::path& searched : project.discovery.searched) {
        const auto is_inside = [&](const Source& source) {
            return relative_within(source.root / platform::from_utf8(source.path), searched)
                .has_value();
        };
        if (std::ranges::any_of(project.discovery.sources, is_inside)) continue;

        const fs::path root = project.discovery.root_of(searched);
        const fs::path path = request.output_folder({.root = root});
        folders.try_emplace(path, OutputFolder{.path = path, .roots = {root}});
    }

    for (std::size_t i = 0; i < project.tasks.size(); ++i) {
        const Task& task = project.tasks[i];
        const Outcome& outcome = project.outcomes[i];
        OutputFolder& folder = folders.at(task.output_folder);
        const std::string name = manifest_name_of(task, folder.path);
        if (outcome.status == Status::failed) {
            folder.failed.insert(name);
        } else {
            folder.fresh[name] = manifest_entry_of(task, outcome);
        }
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
        return platform::is_file(source) || platform::is_reachable(source / kMetadataName);
    });
}

bool describes(const ManifestEntry& entry, const fs::path& pack) {
    const auto digest = digest_of_file(pack);
    return digest && to_hex(*digest) == entry.hash;
}

/// Whether the pack is another than its entry says. To read every pack would make the cook of one
/// level as slow as that of all, so one that is older than the manifest is judged by its size.
bool has_been_replaced(const fs::path& pack, const ManifestEntry& entry,
                       const OutputFolder& folder) {
    const platform::FileStatus status = platform::status_of(pack);
    if (status.size != entry.size) return true;

    const platform::FileStatus manifest = platform::status_of(folder.path / kManifestName);
    const bool may_be_newer = status.written_at >= manifest.written_at;
    const bool was_meant_to_change =
        folder.failed.contains(platform::to_utf8(pack.lexically_relative(folder.path)));
    return (may_be_newer || was_meant_to_change) && !describes(entry, pack);
}

bool is_ours_to_remove(const fs::path& pack, const ManifestEntry& entry,
                       const OutputFolder& folder) {
    // Other projects may cook into a folder that was named with -o, so only a project's own is
    // cleared.
    const bool is_projects_own =
        folder.roots.size() == 1 && relative_within(folder.path, *folder.roots.begin());
    // With no source at all, the search more likely went wrong than the project.
    if (!is_projects_own || folder.claimed.empty()) return false;
    const bool is_behind_a_link = !relative_within(resolved(pack), folder.path);
    if (is_behind_a_link) return false;

    return describes(entry, pack);
}

void drop_dead_entries(const OutputFolder& folder, Manifest& manifest, CookedProject& project) {
    const auto is_dead = [&](const Manifest::value_type& listed) {
        const auto& [name, entry] = listed;
        const fs::path pack = platform::normal_path(folder.path / platform::from_utf8(name));
        const bool names_a_pack_here =
            pack.extension() == levelpack::format::kExtension && relative_within(pack, folder.path);
        if (!names_a_pack_here || !platform::is_reachable(pack)) return true;

        const auto fresh = folder.fresh.find(name);
        if (fresh != folder.fresh.end()) return entry != fresh->second && !describes(entry, pack);
        if (has_been_replaced(pack, entry, folder)) return true;

        const bool is_orphan =
            is_left_over(pack, folder, project.discovery) && !source_exists(entry, folder);
        if (!is_orphan || !is_ours_to_remove(pack, entry, folder)) return false;
        const std::error_code error = platform::remove_file(pack);
        if (!error) project.removed.push_back(pack);
        return !error;
    };
    std::erase_if(manifest, is_dead);
}

SourceFindings problem_with_manifest(const std::string& shown, const Error& why) {
    const std::string message =
        fmt::format("{} {}, so it was left alone", quote(shown), why.message());
    if (why.code() == ErrorCode::io) return problem_with(shown, Code::system_failure, message);
    return problem_with(shown, Code::pack_conflict, message,
                        "cook into a folder of its own, with -o; or delete the file, if nothing "
                        "else needs it");
}

/// Gives the manifest as it now is.
Manifest update_manifest(const OutputFolder& folder, CookedProject& project) {
    const fs::path file = folder.path / kManifestName;
    const std::string shown = shown_path(file);
    const Result<Manifest> listed = read_manifest(file);
    if (!listed) {
        project.problems.push_back(problem_with_manifest(shown, listed.error()));
        return {};
    }

    Manifest manifest = *listed;
    for (const auto& [name, entry] : folder.fresh) {
        // Another cook may have replaced the pack since.
        const auto old = manifest.find(name);
        const bool is_listed = old != manifest.end() && old->second == entry;
        if (!is_listed && describes(entry, folder.path / platform::from_utf8(name)))
            manifest[name] = entry;
    }
    respell_packs(folder.path, folder.fresh, manifest);
    drop_dead_entries(folder, manifest, project);
    if (manifest == *listed) return manifest;

    if (const auto written = platform::replace_file(file, manifest_as_json(manifest)); !written)
        project.problems.push_back(
            problem_with(shown, Code::system_failure, written.error().message()));
    return manifest;
}

std::set<fs::path> left_over_packs(const OutputFolder& folder, const Discovery& discovery) {
    std::set<fs::path> packs = packs_under(folder.path);
    std::erase_if(packs,
                  [&](const fs::path& pack) { return !is_left_over(pack, folder, discovery); });
    return packs;
}

void report_left_over_packs(const CookRequest& request, const OutputFolder& folder,
                            const Manifest& manifest, CookedProject& project) {
    for (const fs::path& pack : left_over_packs(folder, project.discovery)) {
        const auto listed = manifest.find(platform::to_utf8(pack.lexically_relative(folder.path)));
        const std::string why = listed == manifest.end()
                                    ? "no source makes it"
                                    : fmt::format("the search no longer finds its source, {}",
                                                  quote(listed->second.source));

        const std::string shown = shown_path(pack);
        project.remark(request, *folder.roots.begin(), shown,
                       {.code = Code::pack_left_over,
                        .message = fmt::format("the pack {} is left over: {}", quote(shown), why),
                        .help = "delete it, or the game may go on loading it"});
    }
}

/// A pack that is cooked by name gets no manifest, but one above it may list it already.
void update_listing_of(const Task& task, const Outcome& outcome, CookedProject& project) {
    for (fs::path path = task.pack.parent_path(); path.has_relative_path();
         path = path.parent_path()) {
        const std::string name = manifest_name_of(task, path);
        const Result<Manifest> listed = read_manifest(path / kManifestName);
        if (!listed || !listed->contains(name)) continue;

        const os::FileLock lock(path);
        update_manifest(
            {.path = path, .roots = {}, .fresh = {{name, manifest_entry_of(task, outcome)}}},
            project);
    }
}

} // namespace

void update_output_folders(const CookRequest& request, CookedProject& project) {
    const bool has_one_pack = request.names_one_pack() && !project.tasks.empty();
    if (has_one_pack && project.outcomes[0].status != Status::failed)
        update_listing_of(project.tasks[0], project.outcomes[0], project);
    std::map<fs::path, std::set<fs::path>> written_to; // by the output folder
    for (const Task& task : project.tasks) {
        const fs::path& folder = task.output_folder;
        written_to[folder].insert({folder, task.pack.parent_path()});
        if (task.has_manifest) written_to[folder].insert(folder / levelpack::format::kSharedFolder);
    }
    for (const auto& [path, places] : written_to) {
        if (!platform::is_present(path)) continue;
        const os::FileLock lock(path); // no other cook has a staged file while this is held
        std::ranges::for_each(places, platform::remove_stray_temporaries);
    }

    for (const auto& [path, folder] : output_folders_of(request, project)) {
        const bool has_had_a_pack = platform::is_folder(path);
        if (!has_had_a_pack) continue;

        const os::FileLock lock(path);
        const Manifest manifest = update_manifest(folder, project);
        report_left_over_packs(request, folder, manifest, project);
        // One that a game holds on Windows goes with a later cook.
        for (const fs::path& unused : unused_shared_packs(path, manifest))
            std::ignore = platform::remove_file(unused);
    }
}

void check_pack(const Task& task, Outcome& outcome) {
    if (outcome.status == Status::failed) return;
    std::optional<fs::path> wrong;
    for (const Digest& id : outcome.shared)
        if (!has_shared_pack(task.output_folder, id))
            wrong = path_of_shared_pack(task.output_folder, id);
    if (digest_of_file(task.pack) != outcome.pack) wrong = task.pack;
    if (!wrong) return;

    outcome.fail(task.source, Code::pack_stale,
                 fmt::format("the pack {} is {}", quote(shown_path(*wrong)),
                             platform::is_file(*wrong) ? "stale" : "missing"),
                 "run `levelcook cook` with the same options");
}

void check_output_folders(const CookRequest& request, CookedProject& project) {
    for (const auto& [path, folder] : output_folders_of(request, project)) {
        std::set<fs::path> left_over = left_over_packs(folder, project.discovery);
        for (const fs::path& unused : unused_shared_packs(path, folder.fresh))
            left_over.insert(unused);
        for (const fs::path& pack : left_over) {
            const std::string shown = shown_path(pack);
            const std::string message =
                "the pack " + quote(shown) + " is left over: no source makes it";
            project.problems.push_back(problem_with(shown, Code::pack_stale, message, "delete it"));
        }

        const fs::path file = path / kManifestName;
        const Result<Manifest> listed = read_manifest(file);
        if (std::ranges::includes(listed ? *listed : Manifest(), folder.fresh)) continue;
        const std::string shown = shown_path(file);
        project.problems.push_back(problem_with(shown, Code::pack_stale,
                                                quote(shown) + " is missing or stale",
                                                "run `levelcook cook`"));
    }
}

} // namespace levelcook
