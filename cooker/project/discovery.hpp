#pragma once

// From the paths on the command line to sources and their project roots.

#include "cooker/job/job.hpp"
#include "validator/base/diagnostics.hpp"

#include <set>

namespace levelcook {

struct Discovery {
    std::vector<Source> sources;    ///< Sorted, each once.
    std::vector<fs::path> searched; ///< The folders that were searched, absolute.
    std::vector<SourceFindings>
        problems;                    ///< With the paths themselves, and with each `levelcook.json`.
    std::set<fs::path> broken_roots; ///< Those whose `levelcook.json` has errors.
};

/// `root` and `output` may be empty. A search skips the output folder.
Discovery discover(const std::vector<fs::path>& paths, const fs::path& root,
                   const fs::path& output);

/// The default project root of a source that lies in `folder`, which is absolute.
fs::path default_root(const fs::path& folder, bool is_level);

/// Absolute and with links resolved, whether or not it exists.
fs::path resolved(const fs::path& path);
/// `path` from `base`, or nothing when it lies outside. Both are resolved.
std::optional<std::string> relative_within(const fs::path& path, const fs::path& base);
/// From the working directory where that is shorter.
std::string shown_path(const fs::path& path);
/// What `SourceFindings::root_prefix` should be.
std::string prefix_of(const fs::path& root);

} // namespace levelcook
