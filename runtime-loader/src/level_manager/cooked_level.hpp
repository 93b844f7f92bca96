#pragma once

#include <filesystem>

namespace levelpack::detail {

/// The pack that a level's folder is cooked to, which need not exist. `level` is from the project's
/// root, or absolute.
std::filesystem::path pack_of_level(const std::filesystem::path& cooked_root,
                                    const std::filesystem::path& level);

} // namespace levelpack::detail
