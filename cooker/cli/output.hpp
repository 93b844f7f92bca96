#pragma once

#include "cooker/reports/findings.hpp"

#include <chrono>
#include <filesystem>

namespace levelcook {

inline constexpr int kInputFault = 1, kUsageOrMachineFault = 2;

enum class Format : std::uint8_t { text, json, github, sarif, junit, markdown };

struct Output {
    Format format = Format::text;
    bool color = false, verbose = false;

    /// Prints findings that end a command, as text on standard error or as JSON, and gives the exit
    /// status.
    [[nodiscard]] int fail(const SourceFindings& findings) const;
    [[nodiscard]] int fail(Code code, std::string message, std::string help = {}) const;
    /// Writes a command's file, and says so. `what` is its content, such as "the map".
    [[nodiscard]] int save(const std::filesystem::path& file, std::string_view bytes,
                           std::string_view what, const SourceFindings& findings = {}) const;
};

void print(std::string_view text);
void print_error(std::string_view text);
bool terminal_wants_color();
int exit_status_of(std::span<const SourceFindings> all, bool warnings_fail = false);
void write_diagnostics(JsonWriter& json, std::span<const SourceFindings> all);

/// A bar on standard error when that is a terminal. Elsewhere, long work prints a plain line now
/// and then.
class ProgressBar {
public:
    void show(std::string_view what, std::size_t done, std::size_t total);
    void clear() const;

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

} // namespace levelcook
