#pragma once

#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/job/source.hpp"
#include "cooker/job/task.hpp"
#include "cooker/os/os.hpp"
#include "cooker/project/request.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace levelcook {

/// The options of every command, as they are typed. Text is UTF-8.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, grouped by command
struct Arguments {
    std::vector<std::string> paths;
    std::string subject;        ///< The one pack, folder, code or name that a command is about.
    std::string second_subject; ///< The later pack of a diff.
    std::string output_path;
    std::string root;
    std::string format = "text";
    bool verbose = false;

    JobOptions options;
    std::vector<std::string> allow;
    std::vector<std::string> warn;
    std::vector<std::string> deny;
    std::string profile;
    std::string up;
    std::string handedness;
    std::optional<bool> shared_assets;
    std::optional<bool> navmesh;
    unsigned threads = os::core_count();
    bool no_render = false;
    bool no_playtest = false;

    std::string cache_folder;
    std::uint64_t cache_mib = kDefaultCacheMiB;
    bool no_cache = false;
    std::string depfile;
    std::string shard = "1/1";
    bool watch = false;
    bool check = false;

    RaycastRequest raycast;
    bool force = false;
    bool update = false;
    bool bare = false;
    std::vector<std::string> set;    ///< A pointer and a value.
    std::vector<std::string> rename; ///< A pointer and a name.
    bool exit_code = false;

    [[nodiscard]] std::vector<std::filesystem::path> given_paths() const;
    /// Throws `UsageError`.
    [[nodiscard]] CookRequest cook_request(Mode mode) const;
    /// Throws `UsageError`.
    [[nodiscard]] Amendment amendment() const;
    [[nodiscard]] Output output() const;
};

} // namespace levelcook
