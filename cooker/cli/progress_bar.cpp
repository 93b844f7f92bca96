#include "cooker/cli/progress_bar.hpp"

#include "cooker/cli/output.hpp"
#include "cooker/job/job_step.hpp"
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
constexpr std::chrono::milliseconds kLineInterval{2000};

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

void ProgressBar::show(const Headway& headway, std::string_view source) {
    if (can_draw_on_errors()) {
        draw(headway, source);
    } else {
        log(headway);
    }
}

void ProgressBar::clear() {
    if (is_drawn_) print_error(kEraseLine);
    is_drawn_ = false;
}

void ProgressBar::draw(const Headway& headway, std::string_view source) {
    // A new step is shown at once, since it may be the last news for a long while.
    const JobStep& step = headway.step;
    const bool is_small_news = is_drawn_ && step.parts_done > 0;
    if (is_small_news && Clock::now() - last_shown_ < kBarInterval) return;

    std::string line = fmt::format("[{:<{}}] ", std::string(filled_columns(headway), '='), kBarColumns);
    if (headway.job_count > 1) line += fmt::format("{}/{} ", headway.jobs_done, headway.job_count);
    line += levelpack::text::printable(source);
    if (!step.name.empty()) line += ": " + step.name;
    if (step.part_count > 0) line += fmt::format(" {}/{}", step.parts_done, step.part_count);

    print_error(fmt::format("{}{}{}{}", kEraseLine, kStopWrapping, line, kWrapAgain));
    last_shown_ = Clock::now();
    is_drawn_ = true;
}

void ProgressBar::log(const Headway& headway) {
    if (Clock::now() - last_shown_ < kLineInterval) return;

    const JobStep& step = headway.step;
    if (headway.job_count > 1) {
        print_error(fmt::format("{} {}/{}\n", work_, headway.jobs_done, headway.job_count));
    } else if (step.part_count > 0) {
        print_error(fmt::format("{} {}/{}\n", step.name, step.parts_done, step.part_count));
    } else {
        return;
    }
    last_shown_ = Clock::now();
}

} // namespace levelcook
