#pragma once

// What a cook of many sources is asked, and what it answers.

#include "cooker/job/source.hpp"
#include "cooker/job/task.hpp"
#include "cooker/project/discovery.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/level/pack_settings.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// A mistake on the command line, which ends the program with status 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline constexpr std::uint64_t kDefaultCacheMiB = 4096;

/// A path that is empty means the default.
struct CookRequest {
    Mode mode = Mode::cook;
    std::vector<std::filesystem::path> paths{};
    std::filesystem::path root{};
    std::filesystem::path output{};
    std::filesystem::path cache_folder{};
    std::filesystem::path depfile{};
    JobOptions options{};
    PackSettings pack{}; ///< Of the command line, which wins over `levelcook.json`.
    unsigned threads = 1;
    bool use_cache = true;
    std::uint64_t cache_mib = kDefaultCacheMiB;
    std::size_t shard = 1; ///< From 1 to `shard_count`.
    std::size_t shard_count = 1;

    [[nodiscard]] bool names_one_pack() const {
        return output.extension() == levelpack::format::kExtension;
    }
    [[nodiscard]] std::filesystem::path output_folder(const Source& source) const;
    [[nodiscard]] std::filesystem::path pack_of(const Source& source) const;
};

struct CookedProject {
    Discovery discovery;
    std::vector<Task> tasks;                    ///< This shard's.
    std::vector<Outcome> outcomes;              ///< One for each task.
    std::vector<SourceFindings> problems;       ///< Those that belong to no task.
    std::vector<std::filesystem::path> removed; ///< Packs whose sources are gone.

    /// Adds a problem that may be lowered or allowed, at the severity that its project gives it.
    void remark(const CookRequest& request, const std::filesystem::path& root, std::string subject,
                Diagnostic finding);
};

} // namespace levelcook
