#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

namespace levelcook {

/// A bar on standard error when that is a terminal. Elsewhere, long work prints a plain line now
/// and then.
class ProgressBar {
public:
    void show(std::string_view what, std::size_t done, std::size_t total);
    static void clear();

private:
    std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
};

} // namespace levelcook
