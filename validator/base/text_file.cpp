#include "validator/base/text_file.hpp"

#include <algorithm>

namespace levelcook {

using namespace levelpack;

namespace {

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

void append_utf8(std::string& out, std::uint32_t point) {
    if (point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) point = 0xFFFD;
    const int extra = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    out += static_cast<char>(extra == 0 ? point : (0xFF80U >> extra) | point >> (6 * extra));
    for (int i = extra - 1; i >= 0; --i)
        out += static_cast<char>(0x80 | (point >> (6 * i) & 0x3F));
}

std::string from_wide(std::string_view bytes, std::size_t width, bool big_endian) {
    const auto unit = [&](std::size_t at) {
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < width && at + width <= bytes.size(); ++i)
            value = value << 8 |
                    static_cast<unsigned char>(bytes[at + (big_endian ? i : width - 1 - i)]);
        return value;
    };
    std::string out;
    for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
        std::uint32_t point = unit(at);
        if ((point >> 10) == 0x36 && (unit(at + width) >> 10) == 0x37) { // a surrogate pair
            at += width;
            point = 0x10000 + ((point & 0x3FF) << 10 | (unit(at) & 0x3FF));
        }
        append_utf8(out, point);
    }
    return out;
}

// Valid UTF-8 is kept, since a file that two editors have saved holds both.
std::string from_windows_1252(std::string_view bytes, std::size_t& first_changed) {
    constexpr std::u16string_view k80To9F =
        u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
    std::string out;
    while (!bytes.empty()) {
        const std::size_t size = text::utf8_length(bytes);
        const auto byte = static_cast<unsigned char>(bytes[0]);
        if (size == 0) {
            first_changed = std::min(first_changed, out.size());
            append_utf8(out, byte < 0xA0 ? k80To9F[byte - 0x80U] : byte);
        }
        out += bytes.substr(0, size);
        bytes.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return out;
}

} // namespace

TextFile TextFile::decode(std::string path, std::string bytes, Diagnostics& out) {
    using namespace std::string_view_literals;
    const bool long_enough = bytes.size() >= 4;
    if (bytes.starts_with("\xFF\xFE\0\0"sv))
        bytes = from_wide(bytes, 4, false);
    else if (bytes.starts_with("\0\0\xFE\xFF"sv))
        bytes = from_wide(bytes, 4, true);
    else if (bytes.starts_with("\xFF\xFE") ||
             (long_enough && bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0))
        bytes = from_wide(bytes, 2, false);
    else if (bytes.starts_with("\xFE\xFF") ||
             (long_enough && bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0))
        bytes = from_wide(bytes, 2, true);
    while (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.erase(0, 3);
    if (bytes.ends_with('\x1A')) bytes.pop_back(); // DOS's end-of-file mark
    for (std::size_t at = bytes.find('\r'); at != std::string::npos; at = bytes.find('\r', at + 1))
        if (bytes[at + 1] != '\n' && bytes[at + 1] != '\r') bytes[at] = '\n';
    if (text::is_utf8(bytes)) return {std::move(path), std::move(bytes)};

    std::size_t first_changed = std::string::npos;
    TextFile file(std::move(path), from_windows_1252(bytes, first_changed));
    out.add(Code::text_encoding, file.at(first_changed, 2),
            "this file is not UTF-8, so it was read as Windows-1252",
            "check that its accents are right, and save it as UTF-8");
    return file;
}

Location TextFile::at(std::size_t offset, std::size_t size) const {
    constexpr std::size_t kContext = 70, kLongestCounted = 4096;
    if (line_starts_.empty()) {
        line_starts_.push_back(0);
        for (std::size_t end = text_.find('\n'); end != std::string::npos;
             end = text_.find('\n', end + 1))
            line_starts_.push_back(end + 1);
    }
    offset = std::min(offset, text_.size());
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    const std::size_t start = *(next - 1);
    std::size_t end = next == line_starts_.end() ? text_.size() : *next - 1;
    if (end > offset && text_[end - 1] == '\r') --end;

    Location where{.file = path_, .line = static_cast<int>(next - line_starts_.begin())};
    const std::string_view before = std::string_view(text_).substr(start, offset - start);
    where.column = 1 + static_cast<int>(before.size());
    if (before.size() <= kLongestCounted)
        where.column -= static_cast<int>(std::ranges::count_if(before, continues_character));

    std::size_t from = before.size() > kContext + 10 ? offset - kContext / 2 : start;
    std::size_t to = std::min(end, offset + kContext);
    while (from < offset && continues_character(text_[from]))
        ++from;
    while (to > offset && to < end && continues_character(text_[to]))
        --to;
    const std::string lead = from > start ? "..." : "";
    where.excerpt = lead + text_.substr(from, to - from) + (to < end ? "..." : "");
    where.caret_offset = static_cast<int>(lead.size() + offset - from);
    std::size_t caret_end = std::min(offset + size, to);
    while (caret_end < to && continues_character(text_[caret_end]))
        ++caret_end;
    where.caret_size = static_cast<int>(caret_end - offset);
    return where;
}

std::string number_help(std::string_view word) {
    std::string pointed(text::trim(word));
    std::ranges::replace(pointed, ',', '.');
    if (word.find(',') != std::string_view::npos && text::parse_float(pointed))
        return fmt::format("write a decimal point instead of the decimal comma: {}", pointed);
    return "write a finite number, such as -1.5";
}

} // namespace levelcook
