// The formats that programs read: JSON, GitHub's workflow commands, SARIF 2.1.0 and JUnit XML.

#include "cooker/reports/escape.hpp"
#include "cooker/reports/findings.hpp"

#include <set>

namespace levelcook {

using namespace levelpack;

namespace {

std::string full_text(const Diagnostic& d) {
    std::string out = text::printable(d.message);
    if (d.where.position && d.message.find(coordinates(*d.where.position)) == std::string::npos)
        out += " at " + coordinates(*d.where.position);
    if (d.omitted > 0) out += fmt::format(" (and {} more like it)", d.omitted);
    return d.help.empty() ? out : out + "\nhelp: " + text::printable(d.help);
}

void write_sarif_result(JsonWriter& json, const Diagnostic& d, const SourceFindings& findings) {
    const auto result = json.object();
    json.member("ruleId", info_of(d.code).name).member("level", name_of(d.severity));
    {
        const auto message = json.object("message");
        json.member("text", escape_sarif(full_text(d)));
    }
    const auto locations = json.array("locations");
    const auto location = json.object();
    if (!d.where.node.empty()) {
        const auto logical = json.array("logicalLocations");
        const auto first = json.object();
        json.member("name", d.where.node);
    }
    const auto physical = json.object("physicalLocation");
    {
        const auto artifact = json.object("artifactLocation");
        json.member("uri", escape_uri(findings.root_prefix +
                                      (d.where.file.empty() ? findings.source : d.where.file)));
    }
    const auto region = json.object("region"); // GitHub wants one even for a binary file
    json.member("startLine", std::max(d.where.line, 1))
        .member("startColumn", std::max(d.where.column, 1));
}

void write_sarif_tool(JsonWriter& json, std::span<const SourceFindings> all,
                      std::string_view version) {
    std::set<Code> codes;
    for (const SourceFindings& findings : all)
        for (const Diagnostic& d : findings.diagnostics)
            codes.insert(d.code);
    const auto tool = json.object("tool");
    const auto driver = json.object("driver");
    json.member("name", "levelcook").member("version", version);
    const auto rules = json.array("rules");
    for (const Code code : codes) {
        const auto rule = json.object();
        json.member("id", info_of(code).name);
        const auto description = json.object("fullDescription");
        json.member("text", info_of(code).explanation);
    }
}

} // namespace

void write_json(JsonWriter& json, const Diagnostic& diagnostic) {
    const Location& where = diagnostic.where;
    const auto object = json.object();
    json.member("code", info_of(diagnostic.code).name)
        .member("severity", name_of(diagnostic.severity));
    json.member("message", diagnostic.message).member_unless_empty("help", diagnostic.help);
    json.member_unless_empty("file", where.file);
    if (where.line > 0) json.member("line", where.line).member("column", std::max(where.column, 1));
    json.member_unless_empty("pointer", where.pointer).member_unless_empty("node", where.node);
    if (where.position) json.member("position", *where.position);
    if (diagnostic.omitted > 0) json.member("omitted", diagnostic.omitted);
}

std::string render_github(const SourceFindings& findings) {
    std::string out;
    for (const Diagnostic& d : findings.diagnostics) {
        out += fmt::format("::{} ", d.severity == Severity::note ? "notice" : name_of(d.severity));
        if (!d.where.file.empty())
            out += "file=" + escape_github_property(findings.root_prefix + d.where.file) + ",";
        if (d.where.line > 0)
            out += fmt::format("line={},col={},", d.where.line, std::max(d.where.column, 1));
        out += fmt::format("title={}::{}\n", info_of(d.code).name,
                           escape_github_message(full_text(d)));
    }
    return out;
}

std::string render_sarif(std::span<const SourceFindings> all, std::string_view tool_version) {
    JsonWriter json;
    {
        const auto log = json.object();
        json.member("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
            .member("version", "2.1.0");
        const auto runs = json.array("runs");
        const auto run = json.object();
        write_sarif_tool(json, all, tool_version);
        json.member("columnKind", "unicodeCodePoints");
        const auto results = json.array("results");
        for (const SourceFindings& findings : all)
            for (const Diagnostic& d : findings.diagnostics)
                write_sarif_result(json, d, findings);
    }
    return json.text();
}

std::string render_junit(std::span<const SourceFindings> all, bool warnings_fail) {
    std::string cases;
    std::size_t failures = 0;
    for (const SourceFindings& findings : all) {
        const auto failure = std::ranges::find_if(findings.diagnostics, [&](const Diagnostic& d) {
            return d.severity >= (warnings_fail ? Severity::warning : Severity::error);
        });
        const std::string details = escape_xml(render_text(findings, false, true));
        cases += fmt::format("    <testcase classname=\"levelcook\" name=\"{}\">",
                             escape_xml(text::printable(findings.source)));
        if (failure != findings.diagnostics.end()) {
            ++failures;
            cases += fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                                 info_of(failure->code).name,
                                 escape_xml(text::printable(failure->message)), details);
        } else if (!details.empty()) {
            cases += "<system-out>" + details + "</system-out>";
        }
        cases += "</testcase>\n";
    }
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"{0}\" failures=\"{1}\">\n"
        "  <testsuite name=\"levelcook\" tests=\"{0}\" failures=\"{1}\" errors=\"0\">\n"
        "{2}  </testsuite>\n</testsuites>\n",
        all.size(), failures, cases);
}

} // namespace levelcook
