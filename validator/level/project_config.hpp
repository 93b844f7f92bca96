#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/source_files.hpp"
#include "validator/level/play_settings.hpp"
#include "validator/level/read_context.hpp"

#include <memory>
#include <optional>
#include <string_view>

namespace levelcook {

inline constexpr std::string_view kConfigName = "levelcook.json";

/// What `levelcook.json` says about one source.
struct SourceSettings {
    Policy policy;
    PlaySettings play;
    Profile profile = Profile::by_name;
};

/// A project's `levelcook.json`. One that is absent says nothing.
class ProjectConfig {
public:
    ProjectConfig(SourceFiles& files, Diagnostics& out);

    /// Paths are from the root. A pattern that matches a folder covers all that is in it.
    [[nodiscard]] bool excludes(std::string_view path) const;
    [[nodiscard]] SourceSettings settings_for(std::string_view source) const;

private:
    std::unique_ptr<JsonDocument> document_; ///< Null when the file is absent or unreadable.
};

/// Why `name` cannot be given that severity, or nothing when it can.
std::optional<Diagnostic> refuse_override(std::string_view name, Severity severity);

} // namespace levelcook
