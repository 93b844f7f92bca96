#pragma once

#include "validator/base/text_file.hpp"

#include <levelpack/result.hpp>

#include <span>
#include <string>
#include <string_view>

namespace levelcook {

/// The text of `file`, changed to hold the scene that `node_json` is. The result has been read back
/// as that scene. An error says what would be lost. `indices` are as in `levelpack::SceneSave`.
levelpack::Result<std::string> revised_scene(const TextFile& file, std::string_view node_json,
                                             std::span<const int> indices);

} // namespace levelcook
