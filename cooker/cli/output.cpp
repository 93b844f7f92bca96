#include "cooker/cli/output.hpp"

#include "cooker/os/processes.hpp"
#include "runtime-loader/platform/files.hpp"

#include <cstdio>
#include <cstdlib>

namespace levelcook {

using namespace levelpack;

namespace {

// A failure to write standard output is noticed once, at the end of main.
void put(std::FILE* stream, std::string_view text) {
    if (!text.empty()) (void)std::fwrite(text.data(), 1, text.size(), stream);
    (void)std::fflush(stream);
}

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool can_draw() { return os::is_terminal(os::Stream::error) && environment("TERM") != "dumb"; }

} // namespace

void print(std::string_view text) { put(stdout, text); }
void print_error(std::string_view text) { put(stderr, text); }

bool terminal_wants_color() {
    return os::is_terminal(os::Stream::output) && environment("NO_COLOR").empty() &&
           environment("TERM") != "dumb";
}

int exit_status_of(std::span<const SourceFindings> all, bool warnings_fail) {
    int status = 0;
    for (const SourceFindings& findings : all)
        for (const Diagnostic& d : findings.diagnostics)
            if (d.severity >= (warnings_fail ? Severity::warning : Severity::error))
                status = std::max(status, info_of(d.code).kind == CodeClass::machine
                                              ? kUsageOrMachineFault
                                              : kInputFault);
    return status;
}

void write_diagnostics(JsonWriter& json, std::span<const SourceFindings> all) {
    const auto list = json.array("diagnostics");
    for (const SourceFindings& findings : all)
        for (const Diagnostic& d : findings.diagnostics)
            write_json(json, d);
}

int Output::fail(const SourceFindings& findings) const {
    if (format == Format::json) {
        JsonWriter json;
        {
            const auto document = json.object();
            write_diagnostics(json, {&findings, 1});
        }
        print(json.text());
    } else {
        print_error(render_text(findings, color && can_draw()));
    }
    return exit_status_of({&findings, 1});
}

int Output::fail(Code code, std::string message, std::string help) const {
    return fail({"", "", {{code, {}, std::move(message), std::move(help)}}});
}

int Output::save(const std::filesystem::path& file, std::string_view bytes, std::string_view what,
                 const SourceFindings& findings) const {
    std::error_code error;
    if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), error);
    if (const auto written = platform::replace_file(file, bytes); !written)
        return fail(Code::system_failure, written.error().message());
    JsonWriter json;
    {
        const auto document = json.object();
        write_diagnostics(json.member("file", platform::to_utf8(file)), {&findings, 1});
    }
    print(format == Format::json
              ? json.text()
              : fmt::format("Wrote {} to {}\n", what, text::printable(platform::to_utf8(file))));
    return 0;
}

void ProgressBar::show(std::string_view what, std::size_t done, std::size_t total) {
    using namespace std::chrono_literals;
    constexpr std::size_t kWidth = 30;
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < (can_draw() ? 50ms : 2000ms) || total == 0) return;
    last_ = now;
    const std::size_t filled = kWidth * std::min(done, total) / total;
    print_error(can_draw() ? fmt::format("\r\x1b[K{} [{}{}] {}/{}", what, std::string(filled, '='),
                                         std::string(kWidth - filled, ' '), done, total)
                           : fmt::format("{} {}/{}\n", what, done, total));
}

void ProgressBar::clear() const {
    if (can_draw()) print_error("\r\x1b[K");
}

} // namespace levelcook
