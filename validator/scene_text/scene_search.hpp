#pragma once

// Which files a search of a project takes as scenes.

#include <filesystem>
#include <string_view>

namespace levelcook {

struct SceneLook {
    bool is_scene = false;
    /// Why a file that is not taken may yet be meant as a scene. It follows the file's name.
    std::string_view doubt{};
};

/// A `.json` is read to tell. Any other file is judged by its name.
SceneLook look_for_scene(const std::filesystem::path& file);

} // namespace levelcook
