#pragma once

// From the paths on the command line to sources and their project roots.

#include "cooker/job/source.hpp"
#include "validator/base/diagnostics.hpp"

#include <filesystem>
#include <set>
#include <string_view>
#include <vector>

namespace levelcook {

/// Under a project's root.
inline constexpr std::string_view kDefaultOutputFolder = "cooked";

struct Discovery {
    std::vector<Source> sources;                 ///< Sorted, each once.
    std::vector<std::filesystem::path> searched; ///< The folders that were searched, absolute.
    std::vector<SourceFindings>
        problems; ///< With the paths themselves, and with each `levelcook.json`.
    std::set<std::filesystem::path> broken_roots; ///< Those whose `levelcook.json` has errors.
};

/// `root` and `output` may be empty. A search skips the output folder.
Discovery discover(const std::vector<std::filesystem::path>& paths,
                   const std::filesystem::path& root, const std::filesystem::path& output);

} // namespace levelcook
