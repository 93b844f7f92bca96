#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/level/project_config.hpp"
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

/// Everything on the command line and in `levelcook.json` that can change a job's result.
struct JobOptions {
    bool lenient = false;
    bool deny_warnings = false;
    bool playtest = false;
    bool reach = false; ///< Whether a playtest's summary lists the floor that was reached.
    bool render = true;
    bool keeps_every_finding = false; ///< Past `Diagnostics::kMostOfOneCode`.
    Profile profile = Profile::by_name;
    Overrides overrides{};
    SourceSettings settings{}; ///< Of this source.

    /// The settings' severities, with the command line's over them.
    [[nodiscard]] Policy policy() const {
        Policy all = settings.policy;
        all.lenient = lenient;
        all.of_command_line = overrides;
        return all;
    }
};

} // namespace levelcook
