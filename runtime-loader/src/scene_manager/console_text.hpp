#pragma once

// What the console prints about a scene. Each text ends with a new line.

#include <levelpack/scene.hpp>
#include <levelpack/scene_manager.hpp>

#include <string>

namespace levelpack::detail {

std::string scene_info_text(const SceneManager& scenes);

/// Indented by depth.
std::string node_tree_text(const SceneManager& scenes);

std::string node_info_text(int index, const SceneNode& node);

} // namespace levelpack::detail
