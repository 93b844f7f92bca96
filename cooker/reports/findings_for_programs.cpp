// The formats that programs read: JSON, GitHub's workflow commands, SARIF 2.1.0 and JUnit XML.

#include "cooker/reports/escape.hpp"
#include "cooker/reports/findings.hpp"
#include "cooker/reports/routes.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

/// For a format with one field of text: the message, the position and the help together.
std::string full_text(const Diagnostic& diagnostic) {
    std::string out = text::printable(diagnostic.message);

    if (diagnostic.where.position) {
        const std::string position = coordinates(*diagnostic.where.position);
        const bool is_in_message = diagnostic.message.find(position) != std::string::npos;
        if (!is_in_message) out += " at " + position;
    }
    if (diagnostic.omitted > 0) out += fmt::format(" (and {} more like it)", diagnostic.omitted);
    if (!diagnostic.help.empty()) out += "\nhelp: " + text::printable(diagnostic.help);
    return out;
}

/// These formats count from 1, and have no way to say that the column is not known.
int column_or_first(const Location& where) { return std::max(where.column, 1); }

void write_fix(JsonWriter& json, const Fix& fix) {
    const auto object = json.object("fix");
    json.member("kind", name_of(fix.kind));
    json.member("file", fix.file);
    json.member_unless_empty("pointer", fix.pointer);
    json.member_unless_empty("property", fix.property);
    json.member_unless_empty("to", fix.to);

    const auto objects = json.array("objects");
    for (const std::string& name : fix.objects)
        json.value(name);
}

// GitHub

std::string github_command(const Diagnostic& diagnostic, const std::string& root_prefix) {
    const Location& where = diagnostic.where;
    const bool is_note = diagnostic.severity == Severity::note;
    const std::string_view command = is_note ? "notice" : name_of(diagnostic.severity);

    std::string properties;
    if (!where.file.empty())
        properties += fmt::format(
            "file={},", escape_github_property(text::printable(root_prefix + where.file)));
    if (where.line > 0)
        properties += fmt::format("line={},col={},", where.line, column_or_first(where));
    properties += fmt::format("title={}", info_of(diagnostic.code).name);

    const std::string message = escape_github_message(full_text(diagnostic));
    return fmt::format("::{} {}::{}\n", command, properties, message);
}

// SARIF

/// `"key": {"member": "content"}`.
void write_sarif_wrapped(JsonWriter& json, std::string_view key, std::string_view member,
                         std::string_view content) {
    const auto object = json.object(key);
    json.member(member, content);
}

void write_sarif_location(JsonWriter& json, const Location& where, const SourceFindings& findings) {
    const auto location = json.object();
    if (!where.node.empty()) {
        const auto logical_locations = json.array("logicalLocations");
        const auto node = json.object();
        json.member("name", where.node);
    }

    const auto physical_location = json.object("physicalLocation");
    const std::string& file = where.file.empty() ? findings.source : where.file;
    write_sarif_wrapped(json, "artifactLocation", "uri", escape_uri(findings.root_prefix + file));

    const auto region = json.object("region"); // GitHub wants one even for a binary file
    json.member("startLine", std::max(where.line, 1));
    json.member("startColumn", column_or_first(where));
}

void write_sarif_result(JsonWriter& json, const Diagnostic& diagnostic,
                        const SourceFindings& findings) {
    const auto result = json.object();
    json.member("ruleId", info_of(diagnostic.code).name);
    json.member("level", name_of(diagnostic.severity));
    write_sarif_wrapped(json, "message", "text", escape_sarif(full_text(diagnostic)));

    const auto locations = json.array("locations");
    write_sarif_location(json, diagnostic.where, findings);
}

std::set<Code> codes_found_in(std::span<const SourceFindings> all) {
    std::set<Code> codes;
    for (const SourceFindings& findings : all) {
        for (const Diagnostic& diagnostic : findings.diagnostics)
            codes.insert(diagnostic.code);
    }
    return codes;
}

void write_sarif_tool(JsonWriter& json, const std::set<Code>& codes, std::string_view version) {
    const auto tool = json.object("tool");
    const auto driver = json.object("driver");
    json.member("name", "levelcook");
    json.member("version", version);

    const auto rules = json.array("rules");
    for (const Code code : codes) {
        const auto rule = json.object();
        json.member("id", info_of(code).name);
        const std::string explanation = escape_sarif(info_of(code).explanation);
        const std::size_t stop = explanation.find(". ");
        const std::string first_sentence =
            stop == std::string::npos ? explanation : explanation.substr(0, stop + 1);
        write_sarif_wrapped(json, "shortDescription", "text", first_sentence);
        write_sarif_wrapped(json, "fullDescription", "text", explanation);
        write_sarif_wrapped(json, "help", "text", explanation);
    }
}

void write_sarif_log(JsonWriter& json, std::span<const SourceFindings> all,
                     std::string_view tool_version) {
    const auto log = json.object();
    json.member("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json.member("version", "2.1.0");

    const auto runs = json.array("runs");
    const auto run = json.object();
    write_sarif_tool(json, codes_found_in(all), tool_version);
    json.member("columnKind", "unicodeCodePoints");

    const auto results = json.array("results");
    for (const SourceFindings& findings : all) {
        for (const Diagnostic& diagnostic : findings.diagnostics)
            write_sarif_result(json, diagnostic, findings);
    }
}

// JUnit

/// Null when there is none.
const Diagnostic* first_failure(const SourceFindings& findings, bool warnings_fail) {
    for (const Diagnostic& diagnostic : findings.diagnostics) {
        if (fails(diagnostic.severity, warnings_fail)) return &diagnostic;
    }
    return nullptr;
}

std::string junit_test_case(const SourceFindings& findings, const Diagnostic* failure) {
    const std::string details = escape_xml(render_text(findings, /*color=*/false, /*all=*/true));

    std::string content;
    if (failure != nullptr) {
        const std::string message = escape_xml(text::printable(failure->message));
        content = fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                              info_of(failure->code).name, message, details);
    } else if (!details.empty()) {
        content = fmt::format("<system-out>{}</system-out>", details);
    }

    const std::string name = escape_xml(text::printable(findings.source));
    return fmt::format(R"(<testcase classname="levelcook" name="{}">{}</testcase>)", name, content);
}

} // namespace

void write_json(JsonWriter& json, const Diagnostic& diagnostic) {
    const auto object = json.object();
    json.member("code", info_of(diagnostic.code).name);
    json.member("severity", name_of(diagnostic.severity));
    json.member("message", diagnostic.message);
    json.member_unless_empty("help", diagnostic.help);

    const Location& where = diagnostic.where;
    json.member_unless_empty("file", where.file);
    if (where.line > 0) {
        json.member("line", where.line);
        json.member("column", column_or_first(where));
    }
    json.member_unless_empty("pointer", where.pointer);
    json.member_unless_empty("node", where.node);
    if (where.position) json.member("position", *where.position);

    if (diagnostic.omitted > 0) json.member("omitted", diagnostic.omitted);
    if (!diagnostic.legs.empty()) write_legs(json, diagnostic.legs);
    if (diagnostic.fix) write_fix(json, *diagnostic.fix);
}

std::string render_github(const SourceFindings& findings) {
    std::string out;
    for (const Diagnostic& diagnostic : findings.diagnostics)
        out += github_command(diagnostic, findings.root_prefix);
    return out;
}

std::string render_sarif(std::span<const SourceFindings> all, std::string_view tool_version) {
    JsonWriter json;
    write_sarif_log(json, all, tool_version);
    return json.text();
}

std::string render_junit(std::span<const SourceFindings> all, bool warnings_fail) {
    std::string cases;
    std::size_t failures = 0;
    for (const SourceFindings& findings : all) {
        const Diagnostic* failure = first_failure(findings, warnings_fail);
        if (failure != nullptr) ++failures;
        cases += "    " + junit_test_case(findings, failure) + "\n";
    }

    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{0}" failures="{1}">
  <testsuite name="levelcook" tests="{0}" failures="{1}" errors="0">
{2}  </testsuite>
</testsuites>
)",
                       all.size(), failures, cases);
}

} // namespace levelcook
