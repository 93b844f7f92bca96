#pragma once

// A scene as editable data. The member names are those of node JSON.

#include <levelpack/math.hpp>
#include <levelpack/result.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelpack {

/// In world space: left-handed, Y up. A parent only groups its children.
struct SceneNode {
    std::string name{};
    std::string type{};
    Vec3 position{};
    Vec3 rotation{}; ///< Pitch, yaw and roll, in degrees.
    Vec3 scale{1, 1, 1};
    std::string modelPath{};
    std::string materialPath{};
    int parentIndex = -1;
    std::vector<int> childIndices{}; ///< Derived from `parentIndex`, in rising order.
    std::map<std::string, std::string, std::less<>> properties{};

    friend bool operator==(const SceneNode&, const SceneNode&) = default;
};

struct SceneMetadata {
    std::string sceneName{};
    std::string author{};
    std::string version{};
    std::string description{};
    float ambientLightR = 0.1F;
    float ambientLightG = 0.1F;
    float ambientLightB = 0.1F;
    float gravityX = 0;
    float gravityY = -9.81F;
    float gravityZ = 0;

    friend bool operator==(const SceneMetadata&, const SceneMetadata&) = default;
};

struct Scene {
    SceneMetadata metadata;
    std::vector<SceneNode> nodes;
};

/// A scene on its way to a file.
struct SceneSave {
    std::filesystem::path file{};
    std::string_view node_json{}; ///< The scene.
    /// The file whose dialect, comments and further data are to be kept: `file` if that exists, or
    /// the one that the scene came from. It may be empty.
    std::filesystem::path basis{};
    /// For each node, its index in `basis`, or -1. Empty when only their names can tell.
    std::vector<int> indices_in_basis{};
};

/// Reads scenes that are not packs. `levelpack::TextSceneReader`, in the `levelpack::text` library,
/// is one.
class SceneReader {
public:
    virtual ~SceneReader() = default;
    /// May be called on a worker thread. `childIndices` need not be filled.
    [[nodiscard]] virtual Result<Scene> read(const std::filesystem::path& file) const = 0;
    /// Whether the file looks like a scene, for listings.
    [[nodiscard]] virtual bool recognizes(const std::filesystem::path& file) const = 0;
    /// What the file is to hold, or what would be lost. Nothing leaves it to the `SceneManager`,
    /// which writes node JSON, and replaces only a file that has no more than that.
    [[nodiscard]] virtual std::optional<Result<std::string>>
    text_of(const SceneSave& /*save*/) const {
        return std::nullopt;
    }
};

} // namespace levelpack
