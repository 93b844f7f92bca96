#include "cooker/project/discovery.hpp"

#include "cooker/project/places.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/project_config.hpp"
#include "validator/level/read_context.hpp"
#include "validator/scene_text/scene_document.hpp"
#include "validator/scene_text/scene_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

// In any case of letters, so that a misspelt name is reported rather than passed over.
bool is_level_file(const fs::path& file) {
    const std::string name = fold_case(platform::to_utf8(file.filename()));
    return name == kMetadataName || std::ranges::find(kModelNames, name) != kModelNames.end();
}

bool is_model_beside_metadata(const fs::path& file) {
    const std::string extension = extension_of(platform::to_utf8(file));
    const bool is_model =
        std::ranges::find(kModelNames, extension, extension_of) != kModelNames.end();
    return is_model && platform::is_present(file.parent_path() / kMetadataName);
}

bool has_scene_extension(const fs::path& file) {
    const std::string extension = extension_of(platform::to_utf8(file));
    return extension == ".sparkscene" || extension == ".scene" || extension == ".json";
}

std::string help_for_absent(const fs::path& given) {
    // Windows reads the end of "my level\" as a quotation mark that belongs to the name.
    const bool has_a_quote = platform::to_utf8(given).find('"') != std::string::npos;
    if (has_a_quote) return "leave out the backslash before the closing quote";
    return "check the path, and put one that has spaces in double quotes";
}

class Finder {
public:
    Finder(const fs::path& root, const fs::path& output, const Discovery& earlier)
        : root_(root.empty() ? root : resolved(root)),
          output_(output.empty() ? output : resolved(output)), earlier_(earlier) {
        found_.given_root = root_;
    }

    void take(const fs::path& given) {
        if (!platform::is_present(given)) {
            refuse(given, "does not exist", help_for_absent(given));
        } else if (platform::is_folder(given) && given.extension() != ".sparkscene") {
            take_folder(given);
        } else {
            take_file(given);
        }
    }

    Discovery finish() {
        std::ranges::sort(found_.sources);
        const auto repeats = std::ranges::unique(found_.sources);
        found_.sources.erase(repeats.begin(), repeats.end());
        return std::move(found_);
    }

private:
    enum class Reached : std::uint8_t { by_name, by_search, in_output_folder };

    void take_folder(const fs::path& given) {
        const std::size_t before = things_met_;
        search(resolved(given), Reached::by_name);
        if (things_met_ != before) return;
        refuse(given, "holds no level or scene",
               "a level is a folder with a level_metadata.json, which `levelcook init` writes; a "
               "scene is a .sparkscene, .scene or node .json");
    }

    void take_file(const fs::path& given) {
        // The file's own name is kept, even if it is a link: the fps profile must see that.
        const fs::path folder = resolved(platform::absolute_path(given).parent_path());
        const fs::path file = folder / given.filename();
        if (is_level_file(file) || is_model_beside_metadata(file)) {
            add_level(folder);
        } else if (file.filename() == kConfigName) {
            take(folder);
        } else if (has_scene_extension(file)) {
            add_scene(file);
        } else {
            refuse(given, "is not a level or a scene",
                   "give a level's folder, its level_metadata.json or level_model, a scene file, "
                   "or a folder to search");
        }
    }

    void complain(Code code, const fs::path& path, std::string message, std::string help) {
        found_.problems.push_back(
            problem_with(platform::to_utf8(path), code, std::move(message), std::move(help)));
        ++things_met_;
    }

    void refuse(const fs::path& given, std::string_view why, std::string help) {
        complain(Code::source_not_found, given,
                 fmt::format("{} {}", quote(platform::to_utf8(given)), why), std::move(help));
    }

    [[nodiscard]] ProjectRoot read_root(const fs::path& root) const {
        const platform::FileStamp stamp = platform::stamp_of(root / kConfigName);
        const auto known = earlier_.roots.find(root);
        if (known != earlier_.roots.end() && known->second.stamp == stamp)
            return {known->second.config, stamp, known->second.findings};

        SourceFiles files(root);
        Diagnostics out;
        auto config = std::make_shared<const ProjectConfig>(files, out);
        return {std::move(config), stamp, out.sorted()};
    }

    /// Reads its settings, and reports their faults, the first time only.
    ProjectRoot& project_at(const fs::path& root) {
        const auto [entry, is_new] = found_.roots.try_emplace(root);
        ProjectRoot& project = entry->second;
        if (!is_new) return project;

        project = read_root(root);
        if (!project.findings.empty())
            found_.problems.push_back(
                {std::string(kConfigName), prefix_of(root), project.findings});
        return project;
    }

    /// The one that was given, or else `configured_root`, with each folder asked only once.
    std::optional<fs::path> known_root_of(const fs::path& folder) {
        if (!root_.empty()) return root_;

        const auto [known, is_new] = configured_roots_.try_emplace(folder.native());
        if (!is_new) return known->second;
        if (platform::is_present(folder / kConfigName)) {
            known->second = folder;
        } else if (folder != folder.parent_path()) {
            known->second = known_root_of(folder.parent_path());
        }
        return known->second;
    }

    void add_level(const fs::path& folder) { add(folder, folder, true); }
    void add_scene(const fs::path& file) { add(file, file.parent_path(), false); }

    void add(const fs::path& path, const fs::path& folder, bool is_level) {
        const fs::path root = known_root_of(folder).value_or(root_by_layout(folder, is_level));
        const auto inside = relative_within(path, root);
        if (!inside) {
            complain(Code::path_outside, path,
                     fmt::format("{} lies outside the project root {}", quote(shown_path(path)),
                                 quote(shown_path(root))),
                     "give --root a folder above it");
            return;
        }
        project_at(root);
        found_.sources.push_back({root, *inside, is_level});
        ++things_met_;
    }

    /// Hidden and excluded things are left out on purpose, so they are not mentioned.
    bool skips(const fs::path& path, const std::optional<fs::path>& root) {
        const bool is_hidden = platform::to_utf8(path.filename()).starts_with('.');
        const auto inside = root ? relative_within(path, *root) : std::nullopt;
        if (!inside) return is_hidden;

        ProjectRoot& project = project_at(*root);
        const bool is_skipped = is_hidden || project.config->excludes(*inside);
        if (is_skipped) project.skipped.push_back(*inside);
        return is_skipped;
    }

    [[nodiscard]] bool is_output_folder(const fs::path& path,
                                        const std::optional<fs::path>& root) const {
        if (!output_.empty()) return path == output_;
        return root && path == *root / kDefaultOutputFolder;
    }

    SceneLook look_at(const fs::path& file) {
        if (extension_of(platform::to_utf8(file)) != ".json") return look_for_scene(file);

        const platform::FileStamp stamp = platform::stamp_of(file);
        const auto known = earlier_.json_files.find(file);
        const bool is_unchanged =
            known != earlier_.json_files.end() && known->second.stamp == stamp;
        const SceneLook look = is_unchanged ? known->second.look : look_for_scene(file);
        found_.json_files[file] = {stamp, look};
        return look;
    }

    void take_found(const fs::path& path, bool is_level, Reached reached) {
        if (reached == Reached::in_output_folder) {
            found_.passed_over.push_back({path, "lies in the output folder",
                                          "move it, or cook into another folder with -o"});
        } else if (is_level) {
            add_level(path);
        } else {
            add_scene(path);
        }
    }

    /// A link is not searched, since it may loop.
    void consider_link_or_file(const platform::FolderEntry& entry, Reached reached) {
        const fs::path& path = entry.path;
        if (entry.is_link && platform::is_present(path / kMetadataName)) {
            take_found(path, true, reached);
            return;
        }

        const SceneLook look = look_at(path);
        if (look.is_scene) {
            take_found(path, false, reached);
        } else if (reached == Reached::in_output_folder) {
            return;
        } else if (entry.is_link && !platform::is_file(path)) {
            const char* why =
                platform::is_reachable(path) ? "is a link to a folder" : "is a broken link";
            found_.passed_over.push_back({path, why,
                                          "if it should hold sources, move them into the project; "
                                          "else exclude it in levelcook.json"});
        } else if (!look.doubt.empty()) {
            found_.passed_over.push_back({path, std::string(look.doubt),
                                          "if it is a scene, name it on the command line to see "
                                          "what is wrong; else exclude it in levelcook.json"});
        }
    }

    void search(const fs::path& folder, Reached reached) {
        std::error_code error;
        std::vector<platform::FolderEntry> entries = platform::entries_of(folder, error);
        if (error && reached != Reached::in_output_folder) {
            complain(Code::system_failure, folder,
                     fmt::format("cannot read {}: {}", quote(shown_path(folder)), error.message()),
                     "");
            return;
        }
        std::ranges::sort(entries, {}, &platform::FolderEntry::path);

        const bool is_level =
            std::ranges::any_of(entries, is_level_file, &platform::FolderEntry::path);
        if (is_level) take_found(folder, true, reached);
        if (reached == Reached::by_name) {
            if (is_level) return; // naming a level asks for that level alone
            found_.searched.push_back(folder);
            reached = Reached::by_search;
        }

        const auto root = known_root_of(folder);
        for (const platform::FolderEntry& entry : entries) {
            const fs::path& path = entry.path;
            if (skips(path, root)) continue;

            const Reached how = is_output_folder(path, root) ? Reached::in_output_folder : reached;
            if (entry.is_folder) {
                search(path, how);
            } else {
                consider_link_or_file(entry, how);
            }
        }
    }

    fs::path root_;   ///< Empty when each source has its default one.
    fs::path output_; ///< Empty for the default.
    const Discovery& earlier_;
    Discovery found_;
    std::map<fs::path::string_type, std::optional<fs::path>> configured_roots_;
    std::size_t things_met_ = 0; ///< Sources, and complaints about paths.
};

} // namespace

bool ProjectRoot::is_broken() const {
    return std::ranges::count(findings, Severity::error, &Diagnostic::severity) > 0;
}

fs::path Discovery::root_of(const fs::path& folder) const {
    return given_root.empty() ? default_root(folder, /*is_level=*/true) : given_root;
}

SourceSettings Discovery::settings_for(const Source& source) const {
    const auto project = roots.find(source.root);
    if (project == roots.end()) return {};
    return project->second.config->settings_for(source.label());
}

Discovery discover(const std::vector<fs::path>& paths, const fs::path& root, const fs::path& output,
                   const Discovery& earlier) {
    Finder finder(root, output, earlier);
    for (const fs::path& path : paths)
        finder.take(path);
    return finder.finish();
}

} // namespace levelcook
