#pragma once

// Diagnostics in each output format. Users' text is escaped for each, so that it stays text.

#include "validator/base/diagnostics.hpp"
#include "validator/base/json_writer.hpp"

#include <span>
#include <string>
#include <string_view>

namespace levelcook {

/// With source lines and carets. After a few of one code, the rest are counted in one line unless
/// `all` is set.
std::string render_text(const SourceFindings& findings, bool color, bool all = false);

/// One object.
void write_json(JsonWriter& json, const Diagnostic& diagnostic);
/// A workflow command for each finding, which GitHub Actions shows on its line.
std::string render_github(const SourceFindings& findings);
std::string render_sarif(std::span<const SourceFindings> all, std::string_view tool_version);
/// A test case for each source.
std::string render_junit(std::span<const SourceFindings> all, bool warnings_fail);

} // namespace levelcook
