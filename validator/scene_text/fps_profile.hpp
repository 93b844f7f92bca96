#pragma once

#include "validator/base/source_files.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <functional>

namespace levelcook {

/// Rule F13: why a file is no usable mesh, or nothing when it is one.
using MeshCheck = std::function<std::optional<std::string>(const Located&)>;

/// Reads a startup scene as strictly as the engine, reporting every rule that it breaks. `text`
/// gets the file.
std::optional<SceneDocument> read_fps_scene(SourceFiles& files, const std::string& path,
                                            const MeshCheck& check_mesh,
                                            std::optional<TextFile>& text, Diagnostics& out);

} // namespace levelcook
