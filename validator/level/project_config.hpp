#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/glob.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/level/pack_settings.hpp"
#include "validator/level/play_settings.hpp"
#include "validator/level/read_context.hpp"

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace levelcook {

/// What `levelcook.json` says about one source.
struct SourceSettings {
    Policy policy{};
    PlaySettings play{};
    PackSettings pack{};
    Profile profile = Profile::by_name;
    bool reads_config = false; ///< It says more than this, so the job must read it too.
};

/// A project's `levelcook.json`. One that is absent says nothing.
class ProjectConfig {
public:
    /// An item of `exclude`, or a member of `sources`.
    struct Entry {
        Pattern pattern;
        const Json* json = nullptr;
    };

    ProjectConfig(SourceFiles& files, Diagnostics& out);

    /// Paths are from the root. A pattern that matches a folder covers all that is in it.
    [[nodiscard]] bool excludes(std::string_view path) const;
    [[nodiscard]] SourceSettings settings_for(std::string_view source) const;

    /// Null when the file is absent or unreadable.
    [[nodiscard]] const JsonDocument* document() const { return document_.get(); }
    [[nodiscard]] std::shared_ptr<const JsonDocument> shared_document() const { return document_; }
    [[nodiscard]] const std::vector<Entry>& exclusions() const { return exclusions_; }
    [[nodiscard]] const std::vector<Entry>& source_entries() const { return source_entries_; }

private:
    std::shared_ptr<const JsonDocument> document_;
    SourceSettings common_;
    std::vector<Entry> exclusions_;
    std::vector<Entry> source_entries_;
};

/// For a job, which reads it once and leaves its faults to the project's cook.
const ProjectConfig& project_config_of(SourceFiles& files);

/// Why `name` cannot be given that severity, or nothing when it can.
std::optional<Diagnostic> refuse_override(std::string_view name, Severity severity);

} // namespace levelcook
