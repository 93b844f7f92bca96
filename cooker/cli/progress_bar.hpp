#pragma once

#include "cooker/job/job_step.hpp"

#include <chrono>
#include <string_view>

namespace levelcook {

/// A bar on standard error when that is a terminal. Elsewhere, long work prints a plain line now
/// and then.
class ProgressBar {
public:
    /// `work` names all the jobs in a plain line, and must outlive the bar.
    explicit ProgressBar(std::string_view work) : work_(work) {}

    /// `source` is that of the headway's job.
    void show(const Headway& headway, std::string_view source);
    /// Makes way for other text.
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    void draw(const Headway& headway, std::string_view source);
    void log(const Headway& headway);

    std::string_view work_;
    Clock::time_point last_shown_ = Clock::now();
    bool is_drawn_ = false;
};

} // namespace levelcook
