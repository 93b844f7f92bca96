#include "cooker/project/discovery.hpp"

#include "cooker/project/places.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/project_config.hpp"
#include "validator/level/read_context.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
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
    return is_model && is_present(file.parent_path() / kMetadataName);
}

bool has_scene_extension(const fs::path& file) {
    const std::string extension = extension_of(platform::to_utf8(file));
    return extension == ".sparkscene" || extension == ".scene" || extension == ".json";
}

class Finder {
public:
    Finder(const fs::path& root, const fs::path& output)
        : root_(root.empty() ? root : resolved(root)),
          output_(output.empty() ? output : resolved(output)) {}

    void take(const fs::path& given) {
        std::error_code error;
        if (!is_present(given)) {
            refuse(given, "does not exist", "check the path");
        } else if (fs::is_directory(given, error) && given.extension() != ".sparkscene") {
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
    enum class Reached : std::uint8_t { by_name, by_search };

    void take_folder(const fs::path& given) {
        const std::size_t before = things_met_;
        search(resolved(given), Reached::by_name);
        if (things_met_ != before) return;
        refuse(given, "holds no level or scene",
               "a level is a folder with a level_metadata.json, which `levelcook init` writes; a "
               "scene is a "
               ".sparkscene, .scene or node .json");
    }

    void take_file(const fs::path& given) {
        // The file's own name is kept, even if it is a link: the fps profile must see that.
        const fs::path folder = resolved(fs::absolute(given).parent_path());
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

    /// Reads it, and reports its faults, the first time only.
    const ProjectConfig& config_of(const fs::path& root) {
        if (const auto known = configs_.find(root); known != configs_.end()) return known->second;
        SourceFiles files(root);
        Diagnostics out;
        const ProjectConfig& config = configs_.try_emplace(root, files, out).first->second;
        if (out.has_errors()) found_.broken_roots.insert(root);
        if (auto all = out.sorted(); !all.empty())
            found_.problems.push_back({std::string(kConfigName), prefix_of(root), std::move(all)});
        return config;
    }

    void add_level(const fs::path& folder) { add(folder, folder, true); }
    void add_scene(const fs::path& file) { add(file, file.parent_path(), false); }

    void add(const fs::path& path, const fs::path& folder, bool is_level) {
        const fs::path root = root_.empty() ? default_root(folder, is_level) : root_;
        const auto inside = relative_within(path, root);
        if (!inside) {
            complain(Code::path_outside, path,
                     fmt::format("{} lies outside the project root {}", quote(shown_path(path)),
                                 quote(shown_path(root))),
                     "give --root a folder above it");
            return;
        }
        config_of(root);
        found_.sources.push_back({root, *inside, is_level});
        ++things_met_;
    }

    bool is_passed_over(const fs::path& path, const std::optional<fs::path>& root) {
        const bool is_hidden = platform::to_utf8(path.filename()).starts_with('.');
        if (is_hidden || path == output_) return true;

        const auto inside = root ? relative_within(path, *root) : std::nullopt;
        if (!inside) return false;
        const bool is_default_output = output_.empty() && *inside == kDefaultOutputFolder;
        return is_default_output || config_of(*root).excludes(*inside);
    }

    void search(const fs::path& folder, Reached reached) {
        std::error_code error;
        std::vector<fs::directory_entry> entries = entries_of(folder, error);
        if (error) {
            complain(Code::system_failure, folder,
                     fmt::format("cannot read {}: {}", quote(shown_path(folder)), error.message()),
                     "");
            return;
        }
        std::ranges::sort(entries);

        const bool is_level =
            std::ranges::any_of(entries, is_level_file, &fs::directory_entry::path);
        if (is_level) add_level(folder);
        if (reached == Reached::by_name) {
            if (is_level) return; // naming a level asks for that level alone
            found_.searched.push_back(folder);
        }

        const auto root = root_.empty() ? configured_root(folder) : root_;
        for (const fs::directory_entry& entry : entries) {
            const fs::path& path = entry.path();
            if (is_passed_over(path, root)) continue;
            if (entry.is_directory(error) && !entry.is_symlink(error)) {
                search(path, Reached::by_search);
            } else if (is_present(path / kMetadataName)) {
                add_level(path); // a link, which is not searched, since it may loop
            } else if (is_scene_file(path)) {
                add_scene(path);
            }
        }
    }

    fs::path root_;   ///< Empty when each source has its default one.
    fs::path output_; ///< Empty for the default.
    std::map<fs::path, ProjectConfig> configs_;
    Discovery found_;
    std::size_t things_met_ = 0; ///< Sources, and complaints about paths.
};

} // namespace

Discovery discover(const std::vector<fs::path>& paths, const fs::path& root,
                   const fs::path& output) {
    Finder finder(root, output);
    for (const fs::path& path : paths)
        finder.take(path);
    return finder.finish();
}

} // namespace levelcook
