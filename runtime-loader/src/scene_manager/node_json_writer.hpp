#pragma once

#include <levelpack/result.hpp>
#include <levelpack/scene.hpp>

#include <span>
#include <string>

namespace levelpack::detail {

/// Node JSON that reads back as exactly this scene, or why there can be none.
Result<std::string> to_node_json(const SceneMetadata& metadata, std::span<const SceneNode> nodes);

} // namespace levelpack::detail
