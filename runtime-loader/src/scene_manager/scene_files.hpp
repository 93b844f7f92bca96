#pragma once

#include <levelpack/pack.hpp>
#include <levelpack/scene.hpp>

namespace levelpack::detail {

inline constexpr std::size_t kMaxSceneBytes = std::size_t{64} << 20;

struct LoadedScene {
    Scene scene;
    std::shared_ptr<const Pack> pack; ///< Null for a text scene.
    std::filesystem::path path;
};

/// Reads a pack, or any other file through `reader`. The hierarchy of the result is sound.
Result<LoadedScene> read_scene_file(const std::filesystem::path& path, const SceneReader* reader);

/// Node JSON that reads back as exactly this scene, or why there can be none.
Result<std::string> to_node_json(const SceneMetadata& metadata, std::span<const SceneNode> nodes);

} // namespace levelpack::detail
