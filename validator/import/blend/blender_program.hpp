#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace levelcook {

/// What LEVELCOOK_BLENDER says, or "".
std::string chosen_blender();

/// The chosen one; else the one on the PATH; else the newest in the usual install folders.
const std::optional<std::filesystem::path>& installed_blender();

/// It changes when Blender is replaced. To ask for its version would take a second.
std::string identity_of_blender();

} // namespace levelcook
