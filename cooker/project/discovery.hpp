#pragma once

// From the paths on the command line to sources and their project roots.

#include "cooker/job/source.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/level/project_config.hpp"
#include "validator/scene_text/scene_search.hpp"

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// Under a project's root.
inline constexpr std::string_view kDefaultOutputFolder = "cooked";

struct ProjectRoot {
    std::shared_ptr<const ProjectConfig> config;
    levelpack::platform::FileStamp stamp{}; ///< Of `levelcook.json`, just before it was read.
    std::vector<Diagnostic> findings{};     ///< In that file.
    std::vector<std::string> skipped{};     ///< What a search did not enter, from the root.

    [[nodiscard]] bool is_broken() const;
};

/// Something that may be a source, and was not taken.
struct PassedOver {
    std::filesystem::path path;
    std::string why; ///< Follows its name in a sentence.
    std::string help;
};

struct Discovery {
    struct JsonFile {
        levelpack::platform::FileStamp stamp{};
        SceneLook look;
    };

    std::vector<Source> sources;                 ///< Sorted, each once.
    std::vector<std::filesystem::path> searched; ///< The folders that were searched, absolute.
    std::vector<SourceFindings>
        problems; ///< With the paths themselves, and with each `levelcook.json`.
    std::vector<PassedOver> passed_over;
    std::filesystem::path given_root; ///< Empty when each source has its default one.
    std::map<std::filesystem::path, ProjectRoot> roots;
    std::map<std::filesystem::path, JsonFile> json_files;

    /// The project root of a level in that folder.
    [[nodiscard]] std::filesystem::path root_of(const std::filesystem::path& folder) const;
    /// Those of a root that has no `levelcook.json`, if no source has that root.
    [[nodiscard]] SourceSettings settings_for(const Source& source) const;
};

/// `root` and `output` may be empty. A search skips the output folder. A file that has not changed
/// since `earlier` is not read again.
Discovery discover(const std::vector<std::filesystem::path>& paths,
                   const std::filesystem::path& root, const std::filesystem::path& output,
                   const Discovery& earlier = {});

} // namespace levelcook
