#include "cooker/cli/output.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/os/terminal.hpp"
#include "cooker/reports/findings.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <system_error>
#include <tuple>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

int announce_saved(const Output& output, const std::filesystem::path& file, std::string_view what,
                   const SourceFindings& findings) {
    const std::string name = platform::to_utf8(file);
    if (output.format == Format::json) {
        print_json([&](JsonWriter& json) {
            json.member("file", name);
            write_diagnostics(json, {&findings, 1});
        });
    } else {
        print(fmt::format("Wrote {} to {}\n", what, text::printable(name)));
    }
    return kSuccess;
}

} // namespace

// A failure to write standard output is noticed once, at the end of main.
void print(std::string_view text) { os::write_text(os::Stream::output, text); }
void print_error(std::string_view text) { os::write_text(os::Stream::error, text); }

bool terminal_wants_color() {
    return os::obeys_escape_codes(os::Stream::output) && environment("NO_COLOR").empty();
}
bool can_draw_on_errors() { return os::obeys_escape_codes(os::Stream::error); }

int exit_status_of(const SourceFindings& findings, bool warnings_fail) {
    int status = kSuccess;
    for (const Diagnostic& each : findings.diagnostics) {
        if (!fails(each.severity, warnings_fail)) continue;
        if (info_of(each.code).kind == CodeClass::machine) return kUsageOrMachineFault;
        status = kInputFault;
    }
    return status;
}

int exit_status_of(std::span<const SourceFindings> all, bool warnings_fail) {
    int status = kSuccess;
    for (const SourceFindings& findings : all)
        status = std::max(status, exit_status_of(findings, warnings_fail));
    return status;
}

void write_diagnostics(JsonWriter& json, std::span<const SourceFindings> all) {
    const auto list = json.array("diagnostics");
    for (const SourceFindings& findings : all) {
        for (const Diagnostic& each : findings.diagnostics)
            write_json(json, each);
    }
}

int Output::fail(const SourceFindings& findings) const {
    if (format == Format::json) {
        print_json([&](JsonWriter& json) { write_diagnostics(json, {&findings, 1}); });
    } else {
        print_error(render_text(findings, color && can_draw_on_errors()));
    }
    return exit_status_of(findings);
}

int Output::fail(Code code, std::string message, std::string help) const {
    return fail(problem_with("", code, std::move(message), std::move(help)));
}

int Output::save(const std::filesystem::path& file, std::string_view bytes, std::string_view what,
                 const SourceFindings& findings) const {
    std::ignore = platform::create_folders(file.parent_path()); // the write says what is wrong
    if (const auto written = platform::replace_file(file, bytes); !written)
        return fail(Code::system_failure, written.error().message());

    return announce_saved(*this, file, what, findings);
}

int Output::save(const std::filesystem::path& file, const std::function<void(std::ostream&)>& write,
                 std::string_view what) const {
    std::ignore = platform::create_folders(file.parent_path()); // the write says what is wrong

    const auto fill = [&](const std::filesystem::path& temporary) -> Result<void> {
        std::ofstream stream(platform::system_path(temporary), std::ios::binary);
        write(stream);
        if (stream.flush()) return {};
        return Error(ErrorCode::io,
                     fmt::format("cannot write {}: {}", quote(platform::to_utf8(file)),
                                 std::generic_category().message(errno)));
    };
    if (const auto written = platform::replace_file(file, "", {.check = fill}); !written)
        return fail(Code::system_failure, written.error().message());
    return announce_saved(*this, file, what, {});
}

int Output::refuse_foreign_file(const std::filesystem::path& file) const {
    return fail(Code::file_exists,
                quote(platform::to_utf8(file)) +
                    " is not a file that this command wrote, so it was left as it is",
                "give -o another name, or delete the file if nothing needs it");
}

int Output::refuse_source_file(const std::filesystem::path& file) const {
    return fail(Code::file_exists,
                quote(platform::to_utf8(file)) +
                    " names one of a level's sources, so it was not written",
                "give -o another name");
}

} // namespace levelcook
