#include "validator/scene_text/line_reader.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <cassert>
#include <cmath>
#include <optional>
#include <utility>

namespace levelcook {

using namespace levelpack;

bool LineReader::has_more() const { return ok_ && !text::trim(rest_).empty(); }

void LineReader::fail(std::string message, std::string help) {
    if (!ok_) return;
    ok_ = false;
    out_.add(Code::scene_invalid, file_.at(last_), std::move(message), std::move(help));
}

std::string_view LineReader::word(std::string_view what) {
    if (!ok_) return {};

    last_ = take_word(rest_);
    if (last_.empty()) {
        fail(fmt::format("the line ends where {} belongs", what),
             "complete the line; optional values come all together or not at all");
    }
    return last_;
}

std::string LineReader::string(std::string_view what) {
    if (!ok_) return {};

    const std::string_view trimmed = text::trim(rest_);
    if (trimmed.starts_with('"')) return quoted_string(trimmed);

    const std::string_view bare = word(what);
    if (bare.starts_with("“")) fail("this is a curly quote", "use straight double quotes (\")");
    return std::string(bare);
}

std::string LineReader::quoted_string(std::string_view from_quote) {
    assert(from_quote.starts_with('"'));
    std::string content;
    std::size_t at = 1;
    while (at < from_quote.size() && from_quote[at] != '"') {
        const bool is_escape = from_quote[at] == '\\' && at + 1 < from_quote.size();
        if (is_escape) ++at;
        content += from_quote[at];
        ++at;
    }

    last_ = from_quote.substr(0, at + 1);
    rest_ = from_quote.substr(last_.size());
    if (at >= from_quote.size()) fail("this text has no closing quote", "end it with \"");
    return content;
}

float LineReader::number(std::string_view what) {
    const std::optional<float> value = text::parse_float(word(what));
    if (value) return *value;

    fail(fmt::format("{} is not a finite number, and {} belongs here", quote(last_), what),
         number_help(last_));
    return 0;
}

int LineReader::integer(std::string_view what) {
    // It is read as a float, so that 16.0 is allowed. Above this a float skips whole numbers.
    constexpr float kLargestExact = 0x1p24F;

    const std::optional<float> value = text::parse_float(word(what));
    const bool is_whole = value && *value == std::trunc(*value);
    if (is_whole && std::abs(*value) <= kLargestExact) return static_cast<int>(*value);

    fail(fmt::format("{} is not a whole number, and {} belongs here", quote(last_), what),
         "write one, such as 16");
    return 0;
}

Vec3 LineReader::vector(std::string_view what) {
    const float x = number(what);
    const float y = number(what);
    const float z = number(what);
    return {x, y, z};
}

void LineReader::expect_end() {
    if (!has_more()) return;
    last_ = text::trim(rest_);
    fail(fmt::format("{} is left over at the end of the line", quote(last_)), "remove it");
}

} // namespace levelcook
