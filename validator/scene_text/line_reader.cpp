#include "validator/scene_text/line_reader.hpp"

#include <utility>

namespace levelcook {

using namespace levelpack;

void LineReader::fail(std::string message, std::string help) {
    if (std::exchange(ok_, false))
        out_.add(Code::scene_invalid, file_.at(last_), std::move(message), std::move(help));
}

std::string_view LineReader::word(std::string_view what) {
    if (!ok_) return {};
    last_ = take_word(rest_);
    if (last_.empty())
        fail(fmt::format("the line ends where {} belongs", what),
             "complete the line; optional values come all together or not at all");
    return last_;
}

std::string LineReader::string(std::string_view what) {
    const std::string_view start = text::trim(rest_);
    if (!ok_ || !start.starts_with('"')) {
        const std::string_view bare = word(what);
        if (bare.starts_with("“")) fail("this is a curly quote", "use straight double quotes (\")");
        return std::string(bare);
    }
    std::string content;
    std::size_t at = 1;
    for (; at < start.size() && start[at] != '"'; ++at)
        content += start[start[at] == '\\' && at + 1 < start.size() ? ++at : at];
    last_ = start.substr(0, at + 1);
    rest_ = start.substr(last_.size());
    if (at >= start.size()) fail("this text has no closing quote", "end it with \"");
    return content;
}

float LineReader::number(std::string_view what) {
    const auto value = text::parse_float(word(what));
    if (!value)
        fail(fmt::format("{} is not a finite number, and {} belongs here", quote(last_), what),
             number_help(last_));
    return value.value_or(0);
}

int LineReader::integer(std::string_view what) {
    const auto value = text::parse_float(word(what));
    const bool whole = value && *value == std::trunc(*value) && std::abs(*value) <= 0x1p24F;
    if (!whole)
        fail(fmt::format("{} is not a whole number, and {} belongs here", quote(last_), what),
             "write one, such as 16");
    return whole ? static_cast<int>(*value) : 0;
}

Vec3 LineReader::vector(std::string_view what) {
    return {number(what), number(what), number(what)};
}

void LineReader::expect_end() {
    if (!has_more()) return;
    last_ = text::trim(rest_);
    fail(fmt::format("{} is left over at the end of the line", quote(last_)), "remove it");
}

} // namespace levelcook
