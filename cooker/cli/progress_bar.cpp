#include "cooker/cli/progress_bar.hpp"

#include "cooker/cli/output.hpp"
#include "cooker/job/job_step.hpp"
#include "cooker/os/terminal.hpp"
#include "runtime-loader/format/text.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <string>

namespace levelcook {
namespace {

constexpr std::size_t kBarColumns = 20;
/// Often enough to look smooth.
constexpr std::chrono::milliseconds kBarInterval{50};
/// Seldom enough not to flood a log.
constexpr std::chrono::seconds kLineInterval{5};

constexpr std::string_view kEraseLine = "\r\x1b[K";
// Of a line that wrapped, only the last row could be erased.
constexpr std::string_view kStopWrapping = "\x1b[?7l";
constexpr std::string_view kWrapAgain = "\x1b[?7h";

/// The bar counts the jobs, or the steps of an only one.
std::size_t filled_columns(const Headway& headway) {
    if (headway.job_count > 1) return kBarColumns * headway.jobs_done / headway.job_count;

    const JobStep& step = headway.step;
    const std::size_t within_step =
        step.part_count > 0 ? kBarColumns * step.parts_done / step.part_count : 0;
    return (kBarColumns * step.steps_done + within_step) / step.step_count;
}

} // namespace

// A program at the end of a pipe prints in its own time, and so into the middle of a bar.
ProgressBar::ProgressBar(bool prints_meanwhile)
    : draws_(can_draw_on_errors() &&
             (!prints_meanwhile || os::obeys_escape_codes(os::Stream::output))) {}

void ProgressBar::show(const Headway& headway, std::string_view source) {
    const Clock::duration since_shown = Clock::now() - last_shown_;
    if (draws_) {
        // A new step is shown at once, and its parts only now and then.
        if (is_drawn_ && headway.step.parts_done > 0 && since_shown < kBarInterval) return;
        const std::string filled(filled_columns(headway), '=');
        print_error(fmt::format("{}{}[{:<{}}] {}{}", kEraseLine, kStopWrapping, filled, kBarColumns,
                                words_for(headway, source), kWrapAgain));
        is_drawn_ = true;
    } else {
        if (since_shown < kLineInterval) return;
        print_error(words_for(headway, source) + "\n");
    }
    last_shown_ = Clock::now();
}

void ProgressBar::clear() {
    if (is_drawn_) print_error(kEraseLine);
    is_drawn_ = false;
}

// The name is last, since a narrow terminal cuts the line short.
std::string ProgressBar::words_for(const Headway& headway, std::string_view source) const {
    const auto taken = std::chrono::floor<std::chrono::seconds>(Clock::now() - started_);
    std::string words = fmt::format("{} s, ", taken.count());
    if (headway.job_count > 1)
        words += fmt::format("{}/{} done, ", headway.jobs_done, headway.job_count);

    const JobStep& step = headway.step;
    words += step.name;
    if (step.part_count > 0) words += fmt::format(" {}/{}", step.parts_done, step.part_count);
    return words + ": " + levelpack::text::printable(source);
}

} // namespace levelcook
