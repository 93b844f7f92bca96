#pragma once

#include "cooker/job/task.hpp"
#include "cooker/project/discovery.hpp"

namespace levelcook {

/// A mistake on the command line, which ends the program with status 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct CookRequest {
    enum class Mode : std::uint8_t { cook, validate, check };

    Mode mode = Mode::cook;
    std::vector<fs::path> paths{};
    fs::path root{}, output{}, cache_folder{}, depfile{};
    JobOptions options{};
    unsigned threads = 1;
    bool use_cache = true;
    std::uint64_t cache_bytes = std::uint64_t{4} << 30;
    std::size_t shard = 1, shard_count = 1;

    [[nodiscard]] bool names_one_pack() const { return output.extension() == ".lpak"; }
    [[nodiscard]] fs::path output_folder(const Source& source) const;
    [[nodiscard]] fs::path pack_of(const Source& source) const;
};

struct CookedProject {
    Discovery discovery;
    std::vector<Task> tasks;              ///< This shard's.
    std::vector<Outcome> outcomes;        ///< One for each task.
    std::vector<SourceFindings> problems; ///< Those that belong to no task.
    std::vector<fs::path> removed;        ///< Packs whose sources are gone.
};

struct CookListener {
    /// In the order of the tasks, whatever the order in which they finish.
    std::function<void(const Task&, const Outcome&)> finished{};
    std::function<void(std::string_view what, std::size_t done, std::size_t total)> progress{};
};

CookedProject cook_project(const CookRequest& request, const CookListener& listener = {});

/// Returns once a source, or anything that one depends on, has changed and come to rest.
void wait_for_change(const CookRequest& request, const CookedProject& last);

} // namespace levelcook
