#pragma once

// Keeps each output folder and its manifest true to the sources, or says where they are not.

#include "cooker/job/task.hpp"
#include "cooker/project/request.hpp"

namespace levelcook {

/// Merges this cook into each folder's manifest. A pack whose source is gone from a searched folder
/// is removed, but only if the manifest shows that levelcook wrote those very bytes. Any other that
/// is left over is reported.
void update_output_folders(const CookRequest& request, CookedProject& project);

// For `cook --check`.

/// Fails the outcome unless the pack on disk is the one that a cook would write.
void check_pack(const Task& task, Outcome& outcome);
/// Reports packs that are left over, and a manifest that is out of date.
void check_output_folders(const CookRequest& request, CookedProject& project);

} // namespace levelcook
