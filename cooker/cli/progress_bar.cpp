#include "cooker/cli/progress_bar.hpp"

#include "cooker/cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace levelcook {
namespace {

constexpr std::size_t kBarColumns = 30;
/// Often enough to look smooth.
constexpr std::chrono::milliseconds kBarInterval{50};
/// Seldom enough not to flood a log.
constexpr std::chrono::milliseconds kLineInterval{2000};
constexpr std::string_view kEraseLine = "\r\x1b[K";

} // namespace

void ProgressBar::show(std::string_view what, std::size_t done, std::size_t total) {
    const bool draws = can_draw_on_errors();
    const auto now = std::chrono::steady_clock::now();
    if (total == 0 || now - last_shown_ < (draws ? kBarInterval : kLineInterval)) return;
    last_shown_ = now;

    if (!draws) {
        print_error(fmt::format("{} {}/{}\n", what, done, total));
        return;
    }
    std::string bar(kBarColumns * std::min(done, total) / total, '=');
    bar.resize(kBarColumns, ' ');
    print_error(fmt::format("{}{} [{}] {}/{}", kEraseLine, what, bar, done, total));
}

void ProgressBar::clear() {
    if (can_draw_on_errors()) print_error(kEraseLine);
}

} // namespace levelcook
