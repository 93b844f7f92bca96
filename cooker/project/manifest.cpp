#include "cooker/project/manifest.hpp"

#include "validator/base/json.hpp"
#include "validator/base/json_writer.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::string_view kManifestName = "manifest.json";

struct Entry {
    std::string source, hash;
    std::uint64_t size = 0;
    friend auto operator<=>(const Entry&, const Entry&) = default;
};
using Manifest = std::map<std::string, Entry>; // by the pack's path from the output folder

// Nothing when a file of that name is something else's, and must not be replaced.
std::optional<Manifest> read_manifest(const fs::path& folder) {
    Manifest manifest;
    Diagnostics ignored;
    const auto json = JsonDocument::parse(
        TextFile::decode("", read_whole_file(folder / kManifestName).value_or(""), ignored),
        ignored);
    if (!json) return manifest;
    if (!json->root()["packs"].is_array()) return std::nullopt;
    for (const Json& entry : json->root()["packs"].items())
        manifest[std::string(entry["pack"].string())] = {
            std::string(entry["source"].string()), std::string(entry["xxh128"].string()),
            static_cast<std::uint64_t>(entry["size"].integer())};
    return manifest;
}

std::string to_text(const Manifest& manifest) {
    JsonWriter json;
    {
        const auto document = json.object();
        const auto packs = json.member("version", 1).array("packs");
        for (const auto& [pack, entry] : manifest) {
            const auto item = json.object();
            json.member("source", entry.source)
                .member("pack", pack)
                .member("size", entry.size)
                .member("xxh128", entry.hash);
        }
    }
    return json.text();
}

struct OutputFolder {
    Manifest fresh;
    std::set<fs::path> roots, claimed;
};

std::map<fs::path, OutputFolder> output_folders(const CookRequest& request,
                                                const CookedProject& project) {
    std::map<fs::path, OutputFolder> folders;
    if (request.names_one_pack()) return folders;
    for (const Source& source : project.discovery.sources) {
        OutputFolder& folder = folders[request.output_folder(source)];
        folder.roots.insert(source.root);
        folder.claimed.insert(request.pack_of(source));
    }
    for (std::size_t i = 0; i < project.tasks.size(); ++i) {
        const auto& [source, pack] = project.tasks[i];
        const Outcome& outcome = project.outcomes[i];
        const fs::path folder = request.output_folder(source);
        if (outcome.status != Status::failed)
            folders[folder].fresh[platform::to_utf8(pack.lexically_relative(folder))] = {
                source.label(), to_hex(outcome.pack), outcome.pack_size};
    }
    return folders;
}

// Whether this run would have found the source of a pack with that path.
bool was_searched(const CookedProject& project, const OutputFolder& folder,
                  const fs::path& relative) {
    return std::ranges::any_of(folder.roots, [&](const fs::path& root) {
        return std::ranges::any_of(project.discovery.searched, [&](const fs::path& searched) {
            return relative_within(root / relative, searched).has_value();
        });
    });
}

void complain(CookedProject& project, Code code, const fs::path& file, std::string message,
              std::string help) {
    project.problems.push_back(
        {shown_path(file), "", {{code, {}, std::move(message), std::move(help)}}});
}

void drop_dead_entries(const fs::path& path, const OutputFolder& folder, Manifest& manifest,
                       CookedProject& project) {
    std::error_code error;
    std::erase_if(manifest, [&](const auto& listed) {
        const fs::path relative = platform::from_utf8(listed.first),
                       pack = (path / relative).lexically_normal();
        if (pack.extension() != ".lpak" || !relative_within(pack, path) || !fs::exists(pack, error))
            return true;
        const auto has_source = [&](const fs::path& root) {
            const fs::path source = root / platform::from_utf8(listed.second.source);
            return fs::is_regular_file(source, error) || fs::exists(source / kMetadataName, error);
        };
        if (folder.claimed.contains(pack) || !was_searched(project, folder, relative) ||
            std::ranges::any_of(folder.roots, has_source))
            return false;
        // Other projects may cook into a folder that was named with -o, so only a project's own is
        // cleared.
        const bool is_own =
            folder.roots.size() == 1 && relative_within(path, *folder.roots.begin());
        if (!is_own || !relative_within(resolved(pack), path) ||
            to_hex(digest_of_file(pack).value_or(Digest{})) != listed.second.hash)
            return false;
        if (fs::remove(pack, error)) project.removed.push_back(pack);
        return !error;
    });
}

} // namespace

void update_manifests(const CookRequest& request, CookedProject& project) {
    for (const auto& [path, folder] : output_folders(request, project)) {
        if (std::error_code error; !fs::is_directory(path, error)) continue; // nothing was written
        const os::FileLock lock(path); // shards and other cooks merge theirs too
        const fs::path file = path / kManifestName;
        auto manifest = read_manifest(path);
        if (!manifest) {
            complain(project, Code::pack_conflict, file,
                     quote(shown_path(file)) + " is not levelcook's manifest, so it was left alone",
                     "cook into a folder of its own, with -o");
            continue;
        }
        for (const auto& [pack, entry] : folder.fresh)
            (*manifest)[pack] = entry;
        drop_dead_entries(path, folder, *manifest, project);
        const std::string text = to_text(*manifest);
        if (read_whole_file(file) == text) continue;
        if (const auto written = platform::replace_file(file, text); !written)
            complain(project, Code::system_failure, file, written.error().message(), "");
    }
}

void check_pack(const Task& task, Outcome& outcome) {
    const auto on_disk = digest_of_file(task.pack);
    if (outcome.status == Status::failed || on_disk == outcome.pack) return;
    outcome.status = Status::failed;
    outcome.diagnostics.push_back({Code::pack_stale,
                                   {.file = task.source.label()},
                                   fmt::format("the pack {} is {}", quote(shown_path(task.pack)),
                                               on_disk ? "stale" : "missing"),
                                   "run `levelcook cook` with the same options"});
}

void check_outputs(const CookRequest& request, CookedProject& project) {
    for (const auto& [path, folder] : output_folders(request, project)) {
        std::set<fs::path> left_over;
        std::error_code error;
        for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
             entry.increment(error))
            if (const fs::path& pack = entry->path();
                pack.extension() == ".lpak" && !folder.claimed.contains(pack) &&
                was_searched(project, folder, pack.lexically_relative(path)))
                left_over.insert(pack);
        for (const fs::path& pack : left_over)
            complain(project, Code::pack_stale, pack,
                     fmt::format("the pack {} is left over: no source makes it",
                                 quote(shown_path(pack))),
                     "delete it");
        if (!std::ranges::includes(read_manifest(path).value_or(Manifest()), folder.fresh))
            complain(project, Code::pack_stale, path / kManifestName,
                     quote(shown_path(path / kManifestName)) + " is missing or stale",
                     "run `levelcook cook`");
    }
}

} // namespace levelcook
