#pragma once

// Takes lines and words off the front of a text.

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace levelcook {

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
    // As `isspace`, but inline and in any locale: an OBJ file has millions of words.
    const auto is_blank = [](char letter) {
        return letter == ' ' || (letter >= '\t' && letter <= '\r');
    };
    std::size_t start = 0;
    while (start < rest.size() && is_blank(rest[start]))
        ++start;
    std::size_t end = start;
    while (end < rest.size() && !is_blank(rest[end]))
        ++end;

    const std::string_view word = rest.substr(start, end - start);
    rest.remove_prefix(end);
    return word;
}

} // namespace levelcook
