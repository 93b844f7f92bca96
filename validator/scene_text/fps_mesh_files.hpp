#pragma once

#include "validator/base/codes.hpp"
#include "validator/base/source_files.hpp"

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

/// Rule F13: why a file is no usable mesh, or nothing when it is one.
using MeshCheck = std::function<std::optional<std::string>(const Located&)>;

/// A scene in a folder of this name finds its meshes from the folder above.
inline constexpr std::string_view kScenesFolder = "Scenes";

struct MeshPathFault {
    std::string problem; ///< Completes "the meshPath ...".
    std::string help;
    Code rule = Code::fps_12;
};

/// Finds a startup scene's meshes where the game does, and holds them to rules F12 and F13.
class FpsMeshFiles {
public:
    FpsMeshFiles(SourceFiles& files, std::string_view scene_path, const MeshCheck& check_mesh);

    std::optional<MeshPathFault> find_fault(const std::string& mesh_path);
    /// The path from our project root.
    std::string resolve(const std::string& mesh_path);

private:
    [[nodiscard]] bool leaves_game_root(const Located& file) const;

    SourceFiles& files_;
    const MeshCheck& check_mesh_;
    std::string game_root_; ///< The engine's project root, from ours. Empty when they are one.
};

} // namespace levelcook
