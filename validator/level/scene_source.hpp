#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/text_file.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/scene_models.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <levelpack/scene.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace levelcook {

/// A scene's file, read but not yet assembled.
struct SceneSource {
    std::shared_ptr<const TextFile> file;
    SceneDocument document;

    [[nodiscard]] const std::vector<levelpack::SceneNode>& nodes() const {
        return document.scene.nodes;
    }

    /// Only in a reflected scene does a node move with its parent.
    [[nodiscard]] bool composes_transforms() const { return !document.transforms.empty(); }

    // Where a node, its model's path and its material's path are written.
    [[nodiscard]] Location at_node(std::size_t index) const;
    [[nodiscard]] Location at_model(std::size_t index) const;
    [[nodiscard]] Location at_material(std::size_t index) const;
};

/// Empty after an error. `path` is from the project root. The fps profile has rules about meshes,
/// so it already imports them into `models`.
std::optional<SceneSource> open_scene(const ReadContext& context, const std::string& path,
                                      SceneModels& models);

} // namespace levelcook
