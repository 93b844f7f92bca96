#pragma once

// Diagnostics in each output format. Users' text is escaped for each, so that it stays text.

#include "diagnostics/diagnostics.hpp"
#include "json/json_writer.hpp"

namespace levelcook {

/// The findings of one source.
struct SourceFindings {
    std::string source;
    /// From the working directory to the project root, with a final slash unless empty: a terminal and a CI service
    /// both look for files from there.
    std::string root_prefix;
    std::vector<Diagnostic> diagnostics;
};

/// With source lines and carets. After a few of one code, the rest are counted in one line unless `all` is set.
std::string render_text(const SourceFindings& findings, bool color, bool all = false);
/// "file:line:column: message; help".
std::string render_line(const Diagnostic& diagnostic);

void write_json(JsonWriter& json, const Diagnostic& diagnostic);
std::string render_github(const SourceFindings& findings);
std::string render_sarif(std::span<const SourceFindings> all, std::string_view tool_version);
std::string render_junit(std::span<const SourceFindings> all, bool warnings_fail);

} // namespace levelcook
