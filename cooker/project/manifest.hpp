#pragma once

// The manifest beside the packs, and `cook --check`.

#include "cooker/project/project_cook.hpp"

namespace levelcook {

/// Merges this run into each output folder's `manifest.json`. A pack whose source is gone from a
/// searched folder is removed, but only if the manifest shows that levelcook wrote those very
/// bytes.
void update_manifests(const CookRequest& request, CookedProject& project);

/// Fails the outcome unless the pack on disk is the one that a cook would write.
void check_pack(const Task& task, Outcome& outcome);
/// Reports packs that are left over, and a manifest that is out of date.
void check_outputs(const CookRequest& request, CookedProject& project);

} // namespace levelcook
