#pragma once

#include "cooker/job/job_step.hpp"

#include <chrono>
#include <string>
#include <string_view>

namespace levelcook {

/// A bar on standard error when that is a terminal. Elsewhere, long work prints a plain line now
/// and then.
class ProgressBar {
public:
    /// `prints_meanwhile` says that text will go to standard output while it is shown.
    explicit ProgressBar(bool prints_meanwhile);

    /// `source` is that of the headway's job.
    void show(const Headway& headway, std::string_view source);
    /// Makes way for other text.
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::string words_for(const Headway& headway, std::string_view source) const;

    bool draws_;
    Clock::time_point started_ = Clock::now();
    Clock::time_point last_shown_ = started_;
    bool is_drawn_ = false;
};

} // namespace levelcook
