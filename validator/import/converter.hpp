#pragma once

// Some formats can be read only by another program. Starting one is the cooker's business, so a
// reader is handed the means.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

struct ConverterResult {
    bool started = false;
    std::optional<int> exit_status{}; ///< Empty when it crashed, or never started.
    bool was_killed = false;          ///< From outside, as when memory runs out.
    std::string output{};
};

/// Runs a program from the PATH to its end, with `input` as its standard input.
using RunConverter = ConverterResult (*)(const std::vector<std::string>& command,
                                         std::string_view input);

} // namespace levelcook
