#pragma once

#include "cooker/cache/known_digests.hpp"
#include "cooker/job/task.hpp"

#include <filesystem>
#include <map>
#include <span>

namespace levelcook {

/// The known digests of each project that a cook has tasks of.
class ProjectDigests {
public:
    /// Before any task runs. A check loads none, and so reads every file.
    void load(std::span<const Task> tasks);
    /// With those of the files that the tasks read, and of the packs that they published.
    void save(std::span<const Task> tasks, std::span<const Outcome> outcomes);

    KnownDigests& of(const Task& task) { return by_root_.at(task.source.root); }

private:
    void note_files_of(const Task& task, const Outcome& outcome);

    std::map<std::filesystem::path, KnownDigests> by_root_;
    KnownDigests::Clock::time_point loaded_at_;
};

} // namespace levelcook
