#pragma once

// How commands speak: the two streams, the formats, and the exit status.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json_writer.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

namespace levelcook {

// Exit statuses. The highest that applies is given.
inline constexpr int kSuccess = 0;
inline constexpr int kInputFault = 1;
inline constexpr int kUsageOrMachineFault = 2;

int exit_status_of(const SourceFindings& findings, bool warnings_fail = false);
int exit_status_of(std::span<const SourceFindings> all, bool warnings_fail = false);

enum class Format : std::uint8_t { text, json, github, sarif, junit, markdown };

struct Output {
    Format format = Format::text;
    bool color = false;
    bool verbose = false;

    /// Prints findings that end a command, as text on standard error or as JSON, and gives the exit
    /// status.
    [[nodiscard]] int fail(const SourceFindings& findings) const;
    [[nodiscard]] int fail(Code code, std::string message, std::string help = {}) const;
    /// Writes a command's file, and says so. `what` is its content, such as "the map".
    [[nodiscard]] int save(const std::filesystem::path& file, std::string_view bytes,
                           std::string_view what, const SourceFindings& findings = {}) const;
    /// The same, for a file that is too large to hold in memory.
    [[nodiscard]] int save(const std::filesystem::path& file,
                           const std::function<void(std::ostream&)>& write,
                           std::string_view what) const;

    /// These say that `file` was left as it is, and give the exit status.
    [[nodiscard]] int refuse_foreign_file(const std::filesystem::path& file) const;
    [[nodiscard]] int refuse_source_file(const std::filesystem::path& file) const;
};

void print(std::string_view text);
void print_error(std::string_view text);
bool terminal_wants_color();
/// Whether standard error is a terminal that knows escape codes.
bool can_draw_on_errors();

/// Prints one JSON object, whose members `fill(writer)` writes.
template <class Fill> void print_json(Fill fill) {
    JsonWriter json;
    {
        const auto document = json.object();
        fill(json);
    }
    print(json.text());
}

/// As the member `diagnostics`.
void write_diagnostics(JsonWriter& json, std::span<const SourceFindings> all);

} // namespace levelcook
