#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/text_file.hpp"
#include "validator/scene_text/fps_mesh_files.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <optional>
#include <string>

namespace levelcook {

/// Reads a startup scene as strictly as the engine, reporting every rule that it breaks. `text`
/// gets the file.
std::optional<SceneDocument> read_fps_scene(SourceFiles& files, const std::string& path,
                                            const MeshCheck& check_mesh,
                                            std::optional<TextFile>& text, Diagnostics& out);

} // namespace levelcook
