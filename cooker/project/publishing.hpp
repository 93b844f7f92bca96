#pragma once

// Puts packs in their output folder and in its manifest together, so that the two agree whenever a
// cook is killed, and whatever other cooks are doing.

#include "cooker/job/task.hpp"
#include "cooker/project/manifest.hpp"

#include <filesystem>
#include <span>
#include <string>

namespace levelcook {

struct FinishedTask {
    const Task* task = nullptr;
    Outcome* outcome = nullptr;
};

/// Its key in the manifest of `folder`.
std::string manifest_name_of(const Task& task, const std::filesystem::path& folder);
ManifestEntry manifest_entry_of(const Task& task, const Outcome& outcome);

/// Publishes the packs that were handed back, and lists those that were there already. An outcome
/// fails if its pack cannot be written. A manifest that is not ours is left alone.
void publish_together(const std::filesystem::path& folder, std::span<const FinishedTask> finished);

} // namespace levelcook
