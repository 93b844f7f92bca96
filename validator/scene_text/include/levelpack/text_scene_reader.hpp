#pragma once

#include <levelpack/scene.hpp>

namespace levelpack {

/// Lets a `SceneManager` load `.sparkscene`, `.scene` and node JSON. Link `levelpack::text`.
/// It reads as the cooker's general profile does, but opens no models. A failure's message lists
/// the errors.
class TextSceneReader final : public SceneReader {
public:
    [[nodiscard]] Result<Scene> read(const std::filesystem::path& file) const override;
    [[nodiscard]] bool recognizes(const std::filesystem::path& file) const override;
    [[nodiscard]] std::optional<Result<std::string>> text_of(const SceneSave& save) const override;
};

} // namespace levelpack
