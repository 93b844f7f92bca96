#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/project/request.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/unicode.hpp"
#include "validator/level/project_config.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace levelcook {

namespace {

constexpr std::size_t kWrapColumn = 96;

std::string_view severity_of(const CodeInfo& info) {
    return name_of(Policy{}.severity(info.code, ""));
}

std::string_view standing_of(const CodeInfo& info) {
    return info.kind == CodeClass::recoverable ? "recoverable error" : severity_of(info);
}

/// A rule of the fps profile also goes by its number, with which its explanation starts.
bool is_called(const CodeInfo& info, const std::string& name) {
    const std::string number = fold_case(name) + ":";
    return info.name == name ||
           (number.starts_with('f') && fold_case(info.explanation).starts_with(number));
}

const CodeInfo& code_called(const std::string& name) {
    for (const CodeInfo& info : all_codes())
        if (is_called(info, name)) return info;
    const Diagnostic why = refuse_override(name, Severity::error).value();
    throw UsageError(why.message + "; " + why.help);
}

std::string wrapped(std::string_view words) {
    std::string lines;
    std::string line;
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
        if (!line.empty() && line.size() + word.size() >= kWrapColumn) {
            lines += line + '\n';
            line.clear();
        }
        if (!line.empty()) line += ' ';
        line += word;
    }
    return lines + line + '\n';
}

void print_as_markdown(std::span<const CodeInfo> codes) {
    print("# Diagnostics\n\n"
          "Every code, as `levelcook explain` gives it. `levelcook explain --format markdown` "
          "writes this page.\n\n"
          "An *error* leaves no correct pack and cannot be lowered. A *recoverable error* is a "
          "warning under `--lenient`.\n"
          "[Severities](command-line.md#severities) shows how to raise, lower or allow a code.\n\n"
          "| Code | Severity | Why it matters, and the fix |\n"
          "|---|---|---|\n");
    for (const CodeInfo& info : codes)
        print(fmt::format("| `{}` | {} | {} |\n", info.name, standing_of(info), info.explanation));
}

void write_codes(JsonWriter& json, std::span<const CodeInfo> codes) {
    const auto list = json.array("codes");
    for (const CodeInfo& info : codes) {
        const auto entry = json.object();
        json.member("code", info.name);
        json.member("severity", severity_of(info));
        json.member("can_be_lowered", info.can_be_lowered());
        json.member("explanation", info.explanation);
    }
}

} // namespace

int run_explain(const std::string& code, const Output& output) {
    const std::span<const CodeInfo> codes =
        code.empty() ? all_codes() : std::span(&code_called(code), 1);
    if (output.format == Format::json) {
        print_json([&](JsonWriter& json) { write_codes(json, codes); });
    } else if (output.format == Format::markdown) {
        print_as_markdown(codes);
    } else if (code.empty()) {
        for (const CodeInfo& info : codes)
            print(fmt::format("{:<26} {}\n", info.name, standing_of(info)));
    } else {
        const CodeInfo& info = codes.front();
        print(
            fmt::format("{} ({})\n\n{}", info.name, standing_of(info), wrapped(info.explanation)));
    }
    return kSuccess;
}

} // namespace levelcook
