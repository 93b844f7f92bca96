#include "validator/base/text_file.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/encodings.hpp"
#include "validator/base/unicode.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

namespace levelcook {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr char kDosEndOfFile = '\x1A';

// Bytes of a line that a message shows, so that one from a minified file still fits a terminal.
constexpr std::size_t kMostShownWholeBefore = 80;
constexpr std::size_t kShownBefore = 35;
constexpr std::size_t kShownAfter = 70;
/// Bytes. Farther along a line, a column counts bytes, or many findings on it would take quadratic
/// time.
constexpr std::size_t kLongestCounted = 4096;

std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv)) return WideEncoding::utf32_little;
    if (bytes.starts_with("\0\0\xFE\xFF"sv)) return WideEncoding::utf32_big;
    if (bytes.starts_with("\xFF\xFE")) return WideEncoding::utf16_little;

    // Without a mark, UTF-16 shows in the zero halves of its first two letters.
    const bool has_two_letters = bytes.size() >= 4;
    if (has_two_letters && bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0)
        return WideEncoding::utf16_little;
    if (has_two_letters && bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0)
        return WideEncoding::utf16_big;
    if (bytes.starts_with("\xFE\xFF")) return WideEncoding::utf16_big;
    return std::nullopt;
}

void end_lines_with_line_feeds(std::string& text) {
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        const char next = text[at + 1]; // zero at the end
        if (next != '\n' && next != '\r') text[at] = '\n';
    }
}

int column_after(std::string_view before) {
    auto letters = std::ssize(before);
    if (before.size() <= kLongestCounted)
        letters -= std::ranges::count_if(before, continues_character);
    return static_cast<int>(letters) + 1;
}

/// Sets the excerpt and the caret, for `size` bytes at `offset` in `line`.
void show_in_line(std::string_view line, std::size_t offset, std::size_t size, Location& where) {
    std::size_t from = offset > kMostShownWholeBefore ? offset - kShownBefore : 0;
    std::size_t to = std::min(line.size(), offset + kShownAfter);
    while (from < offset && continues_character(line[from]))
        ++from;
    while (to > offset && to < line.size() && continues_character(line[to]))
        --to;

    std::size_t caret_end = std::min(offset + size, to);
    while (caret_end < to && continues_character(line[caret_end]))
        ++caret_end;

    where.excerpt = from > 0 ? "..." : "";
    where.caret_offset = static_cast<int>(where.excerpt.size() + offset - from);
    where.caret_size = static_cast<int>(caret_end - offset);
    where.excerpt += line.substr(from, to - from);
    if (to < line.size()) where.excerpt += "...";
}

} // namespace

TextFile TextFile::decode(std::string path, std::string bytes, Diagnostics& out) {
    if (const auto encoding = wide_encoding_of(bytes)) bytes = from_wide(bytes, *encoding);
    while (bytes.starts_with(kByteOrderMark))
        bytes.erase(0, kByteOrderMark.size());
    if (bytes.ends_with(kDosEndOfFile)) bytes.pop_back();
    end_lines_with_line_feeds(bytes);
    if (levelpack::text::is_utf8(bytes)) return {std::move(path), std::move(bytes)};

    TextFile file(std::move(path), from_windows_1252(bytes));
    out.add(Code::text_encoding, file.at(utf8_prefix_size(bytes)),
            "this file is not UTF-8, so it was read as Windows-1252",
            "check that its accents are right, and save it as UTF-8");
    return file;
}

std::string TextFile::encode_like(std::string_view original, std::string_view text) {
    const std::optional<WideEncoding> wide = wide_encoding_of(original);
    const std::string plain = wide ? from_wide(original, *wide) : std::string(original);
    std::string marked(plain.starts_with(kByteOrderMark) ? kByteOrderMark : "");
    marked += text;

    if (wide) return to_wide(marked, *wide);
    if (levelpack::text::is_utf8(original)) return marked;
    return to_windows_1252(marked).value_or(marked);
}

/// Counted from 0.
std::size_t TextFile::line_of(std::size_t offset) const {
    if (line_starts_.empty()) {
        line_starts_.push_back(0);
        for (std::size_t end = text_.find('\n'); end != std::string::npos;
             end = text_.find('\n', end + 1))
            line_starts_.push_back(end + 1);
    }
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    return static_cast<std::size_t>(next - line_starts_.begin()) - 1;
}

Location TextFile::at(std::size_t offset, std::size_t size) const {
    offset = std::min(offset, text_.size());
    const std::size_t index = line_of(offset);
    const std::size_t start = line_starts_[index];
    const bool is_last = index + 1 == line_starts_.size();
    std::size_t end = is_last ? text_.size() : line_starts_[index + 1] - 1;
    if (end > offset && text_[end - 1] == '\r') --end;

    const std::string_view line = std::string_view(text_).substr(start, end - start);
    Location where{.file = path_,
                   .line = static_cast<int>(index) + 1,
                   .column = column_after(line.substr(0, offset - start))};
    show_in_line(line, offset - start, size, where);
    return where;
}

} // namespace levelcook
