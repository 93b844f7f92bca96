#pragma once

#include "validator/base/diagnostics.hpp"

namespace levelcook {

/// A source's text, which can say where an offset lies.
class TextFile {
public:
    /// Takes the bytes as they are.
    TextFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {}

    /// Turns what editors save into UTF-8: a byte-order mark, UTF-16, Windows-1252, lines that end
    /// in CR alone.
    static TextFile decode(std::string path, std::string bytes, Diagnostics& out);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] Location whole() const { return {.file = path_}; }
    [[nodiscard]] Location at(std::size_t offset, std::size_t size = 1) const;
    /// `part` is a view of `text()`.
    [[nodiscard]] Location at(std::string_view part) const {
        return at(offset_of(part), part.size());
    }
    [[nodiscard]] std::size_t offset_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - text_.data());
    }

private:
    std::string path_, text_;
    mutable std::vector<std::size_t> line_starts_; // found when the first message needs them
};

/// Removes the first line from `rest` and returns it, without its line ending.
inline std::string_view take_line(std::string_view& rest) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    while (line.ends_with('\r'))
        line.remove_suffix(1);
    return line;
}

/// Removes the first word from `rest` and returns it; empty when there is none.
inline std::string_view take_word(std::string_view& rest) {
    const auto is_blank = [&](std::size_t i) {
        return rest[i] == ' ' || (rest[i] >= '\t' && rest[i] <= '\r');
    };
    std::size_t start = 0;
    while (start < rest.size() && is_blank(start))
        ++start;
    std::size_t end = start;
    while (end < rest.size() && !is_blank(end))
        ++end;
    const std::string_view word = rest.substr(start, end - start);
    rest.remove_prefix(end);
    return word;
}

/// What to tell someone who wrote `word` where a number belongs.
std::string number_help(std::string_view word);

} // namespace levelcook
