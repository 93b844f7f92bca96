#include "validator/base/unicode.hpp"

#include "runtime-loader/format/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <vector>

namespace levelcook {
namespace {

using CodePoint = utf8proc_int32_t;

const utf8proc_uint8_t* bytes_at(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

struct Letter {
    std::string_view bytes;
    CodePoint code = -1; ///< Negative for a byte that is not UTF-8.
};

Letter take_letter(std::string_view& rest) {
    assert(!rest.empty());
    Letter letter;
    const utf8proc_ssize_t size = utf8proc_iterate(bytes_at(rest), std::ssize(rest), &letter.code);
    letter.bytes = rest.substr(0, size > 0 ? static_cast<std::size_t>(size) : 1);
    rest.remove_prefix(letter.bytes.size());
    return letter;
}

/// In NFD. Text that is not UTF-8 gives its bytes.
std::vector<CodePoint> decomposed(std::string_view text) {
    std::vector<CodePoint> codes(text.size());
    const auto fill = [&] {
        return utf8proc_decompose(bytes_at(text), std::ssize(text), codes.data(), std::ssize(codes),
                                  UTF8PROC_DECOMPOSE);
    };
    const utf8proc_ssize_t count = text.empty() ? 0 : fill();
    if (count < 0) return {bytes_at(text), bytes_at(text) + text.size()};

    const bool was_short = count > std::ssize(codes);
    codes.resize(static_cast<std::size_t>(count));
    if (was_short) fill();
    return codes;
}

std::vector<CodePoint> composed(std::vector<CodePoint> codes) {
    const utf8proc_ssize_t count =
        utf8proc_normalize_utf32(codes.data(), std::ssize(codes), UTF8PROC_COMPOSE);
    assert(count >= 0);
    codes.resize(static_cast<std::size_t>(count));
    return codes;
}

/// Windows keeps İ and i apart, so only letters that lead back to each other are folded.
CodePoint lower_of_pair(CodePoint code) {
    const CodePoint lower = utf8proc_tolower(code);
    return utf8proc_toupper(lower) == code ? lower : code;
}

bool is_ascii(std::string_view text) {
    constexpr unsigned char kLastAscii = 0x7F;
    return std::ranges::all_of(
        text, [](char byte) { return static_cast<unsigned char>(byte) <= kLastAscii; });
}

} // namespace

std::u32string letters_of(std::string_view text) {
    std::u32string letters;
    while (!text.empty()) {
        const CodePoint code = take_letter(text).code;
        letters += code < 0 ? kReplacementCharacter : static_cast<char32_t>(code);
    }
    return letters;
}

void append_letter(std::string& text, char32_t letter) {
    if (!utf8proc_codepoint_valid(static_cast<CodePoint>(letter))) letter = kReplacementCharacter;
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t size =
        utf8proc_encode_char(static_cast<CodePoint>(letter), bytes.data());
    text.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(size));
}

std::string fold_case(std::string_view name) {
    std::string folded;
    folded.reserve(name.size());
    while (!name.empty()) {
        const Letter letter = take_letter(name);
        if (letter.code < 0) {
            folded += letter.bytes;
        } else {
            append_letter(folded, static_cast<char32_t>(lower_of_pair(letter.code)));
        }
    }
    return folded;
}

std::string composed_form(std::string_view name) {
    if (is_ascii(name) || !levelpack::text::is_utf8(name)) return std::string(name);

    std::string result;
    for (const CodePoint code : composed(decomposed(name)))
        append_letter(result, static_cast<char32_t>(code));
    return result;
}

std::u32string comparable_letters(std::string_view name) {
    std::u32string letters;
    letters.reserve(name.size());
    const auto add = [&](CodePoint code) {
        letters += static_cast<char32_t>(utf8proc_tolower(code));
    };
    if (is_ascii(name)) { // a level may have a million names, and these have one form only
        std::ranges::for_each(name, add);
    } else {
        std::ranges::for_each(composed(decomposed(name)), add);
    }
    return letters;
}

std::size_t display_width(std::string_view words) {
    std::size_t width = 0;
    while (!words.empty()) {
        const CodePoint code = take_letter(words).code;
        width += code < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code));
    }
    return width;
}

} // namespace levelcook
