#pragma once

// Letters, by utf8proc's tables. Each function takes any bytes, and counts one that is not UTF-8 as
// a letter of its own.

#include <cstddef>
#include <string>
#include <string_view>

namespace levelcook {

/// It stands for what is no letter.
inline constexpr char32_t kReplacementCharacter = 0xFFFD;

std::u32string letters_of(std::string_view text);
void append_letter(std::string& text, char32_t letter);

/// In lower case, letter by letter, as Windows compares the names of files.
std::string fold_case(std::string_view name);

/// In composed form (NFC). Windows types an accent as part of its letter, and macOS may store it
/// apart, so names are compared in this form.
std::string composed_form(std::string_view name);

/// The letters in lower case and in composed form (NFC), so that names which read alike are equal.
std::u32string comparable_letters(std::string_view name);

/// In a terminal's columns: East Asian characters and emoji take two, and combining accents none.
std::size_t display_width(std::string_view words);

inline bool continues_character(char byte) {
    constexpr unsigned kTopBits = 0xC0;
    constexpr unsigned kContinuation = 0x80;
    return (static_cast<unsigned char>(byte) & kTopBits) == kContinuation;
}

} // namespace levelcook
