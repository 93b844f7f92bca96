#pragma once

#include "runtime-loader/platform/files.hpp"

#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>
#include <levelpack/scene.hpp>

#include <filesystem>
#include <memory>

namespace levelpack::detail {

struct LoadedScene {
    Scene scene;
    std::shared_ptr<const Pack> pack; ///< Null for a text scene.
    std::filesystem::path path;
    platform::FileStamp stamp{}; ///< From just before it was read.
};

/// Reads a pack, or any other file through `reader`. The hierarchy of the result is sound.
Result<LoadedScene> read_scene_file(const std::filesystem::path& path, const SceneReader* reader);

} // namespace levelpack::detail
