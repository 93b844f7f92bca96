#include "validator/base/encodings.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/unicode.hpp"

#include <climits>

namespace levelcook {
namespace {

// UTF-16 spells a letter beyond its first plane as a pair of surrogates, with ten bits in each.
constexpr char32_t kSecondPlane = 0x10000;
constexpr char32_t kHighSurrogates = 0xD800;
constexpr char32_t kLowSurrogates = 0xDC00;
constexpr char32_t kSurrogatesOfAKind = 0x400;

/// Windows-1252 is Unicode's first 256 letters, but for these. Five bytes have no letter, and
/// Windows keeps their numbers.
constexpr char32_t kFirstOddByte = 0x80;
constexpr std::u32string_view kOddLetters = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
static_assert(kOddLetters.size() == 32);

bool is_odd_byte(char32_t byte) { return byte - kFirstOddByte < kOddLetters.size(); }

class WideForm {
public:
    explicit WideForm(WideEncoding encoding)
        : is_utf16(encoding == WideEncoding::utf16_little || encoding == WideEncoding::utf16_big),
          unit_size(is_utf16 ? sizeof(char16_t) : sizeof(char32_t)),
          is_big_endian_(encoding == WideEncoding::utf16_big ||
                         encoding == WideEncoding::utf32_big) {}

    /// 0 when there is no whole one.
    [[nodiscard]] char32_t first_unit(std::string_view bytes) const {
        if (bytes.size() < unit_size) return 0;
        char32_t unit = 0;
        for (std::size_t i = 0; i < unit_size; ++i)
            unit |= char32_t{static_cast<unsigned char>(bytes[i])} << shift_of(i);
        return unit;
    }

    void append_unit(char32_t unit, std::string& out) const {
        for (std::size_t i = 0; i < unit_size; ++i)
            out += static_cast<char>(unit >> shift_of(i));
    }

    const bool is_utf16;
    const std::size_t unit_size;

private:
    [[nodiscard]] std::size_t shift_of(std::size_t byte) const {
        return CHAR_BIT * (is_big_endian_ ? unit_size - 1 - byte : byte);
    }

    const bool is_big_endian_;
};

/// Keeps all that is UTF-8, and puts `letter_for(byte)` for each other byte.
template <class Mend> std::string mend_utf8(std::string_view bytes, Mend letter_for) {
    std::string out;
    for (;;) {
        const std::size_t valid = utf8_prefix_size(bytes);
        out += bytes.substr(0, valid);
        if (valid == bytes.size()) return out;
        append_letter(out, letter_for(static_cast<unsigned char>(bytes[valid])));
        bytes.remove_prefix(valid + 1);
    }
}

} // namespace

std::string from_wide(std::string_view bytes, WideEncoding encoding) {
    const WideForm form(encoding);
    std::string out;
    while (bytes.size() >= form.unit_size) {
        char32_t letter = form.first_unit(bytes);
        bytes.remove_prefix(form.unit_size);

        const char32_t high_bits = letter - kHighSurrogates;
        const char32_t low_bits = form.first_unit(bytes) - kLowSurrogates;
        if (form.is_utf16 && high_bits < kSurrogatesOfAKind && low_bits < kSurrogatesOfAKind) {
            letter = kSecondPlane + high_bits * kSurrogatesOfAKind + low_bits;
            bytes.remove_prefix(form.unit_size);
        }
        append_letter(out, letter);
    }
    return out;
}

std::string from_windows_1252(std::string_view bytes) {
    return mend_utf8(bytes, [](char32_t byte) {
        return is_odd_byte(byte) ? kOddLetters[byte - kFirstOddByte] : byte;
    });
}

std::string to_wide(std::string_view text, WideEncoding encoding) {
    const WideForm form(encoding);
    std::string out;
    for (const char32_t letter : letters_of(text)) {
        if (form.is_utf16 && letter >= kSecondPlane) {
            form.append_unit(kHighSurrogates + (letter - kSecondPlane) / kSurrogatesOfAKind, out);
            form.append_unit(kLowSurrogates + (letter - kSecondPlane) % kSurrogatesOfAKind, out);
        } else {
            form.append_unit(letter, out);
        }
    }
    return out;
}

std::optional<std::string> to_windows_1252(std::string_view text) {
    std::string out;
    for (const char32_t letter : letters_of(text)) {
        if (const std::size_t odd = kOddLetters.find(letter); odd != std::u32string_view::npos) {
            out += static_cast<char>(kFirstOddByte + odd);
        } else if (letter <= UCHAR_MAX && !is_odd_byte(letter)) {
            out += static_cast<char>(letter);
        } else {
            return std::nullopt;
        }
    }
    return out;
}

std::string as_valid_utf8(std::string_view bytes) {
    return mend_utf8(bytes, [](char32_t /*byte*/) { return kReplacementCharacter; });
}

std::size_t utf8_prefix_size(std::string_view bytes) {
    std::size_t size = 0;
    while (const std::size_t letter = levelpack::text::utf8_length(bytes.substr(size)))
        size += letter;
    return size;
}

} // namespace levelcook
