#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/level/read_context.hpp"

#include <filesystem>
#include <string>

namespace levelcook {

/// A level or a scene.
struct Source {
    std::filesystem::path root{}; ///< Absolute, with links resolved.
    std::string path{}; ///< From the root: a level's folder, which may be empty, or a scene's file.
    bool is_level = true;

    [[nodiscard]] std::string label() const { return path.empty() ? "." : path; }
    friend auto operator<=>(const Source&, const Source&) = default;
};

/// Everything on the command line that can change a job's result.
struct JobOptions {
    bool lenient = false;
    bool deny_warnings = false;
    bool playtest = false;
    bool render = true;
    Profile profile = Profile::by_name;
    Overrides overrides{};
};

} // namespace levelcook
