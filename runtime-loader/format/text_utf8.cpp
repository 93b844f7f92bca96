// The UTF-8 part of text.hpp. What is valid follows section 4 of RFC 3629.

#include "runtime-loader/format/text.hpp"

#include <cassert>
#include <cstddef>
#include <string>
#include <string_view>

namespace levelpack::text {
namespace {

constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD"; // U+FFFD

unsigned char byte_at(std::string_view text, std::size_t index) {
    assert(index < text.size());
    return static_cast<unsigned char>(text[index]);
}

bool is_ascii(unsigned char byte) { return byte < 0x80; }
bool is_ascii_control(unsigned char byte) { return byte < 0x20 || byte == 0x7F; }
bool is_continuation(unsigned char byte) { return (byte & 0xC0) == 0x80; }

/// Whether `text` starts with one of U+0080 to U+009F, whose second byte is its code.
bool starts_with_c1_control(std::string_view text) {
    return byte_at(text, 0) == 0xC2 && byte_at(text, 1) < 0xA0;
}

/// The length of a character that starts with `lead`, which is not ASCII; 0 if none does.
std::size_t length_announced_by(unsigned char lead) {
    if (lead < 0xC2) return 0; // a continuation, or an overlong form of ASCII
    if (lead < 0xE0) return 2;
    if (lead < 0xF0) return 3;
    if (lead < 0xF5) return 4;
    return 0;
}

/// Four leads allow only some continuations after them.
bool may_follow(unsigned char lead, unsigned char second) {
    switch (lead) {
    case 0xE0: return second >= 0xA0; // else two bytes would do
    case 0xED: return second <= 0x9F; // else a surrogate
    case 0xF0: return second >= 0x90; // else three bytes would do
    case 0xF4: return second <= 0x8F; // else past U+10FFFF
    default: return true;
    }
}

void append_hex_escape(std::string& out, std::string_view prefix, unsigned char byte) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    out += prefix;
    out += kDigits[byte / kDigits.size()];
    out += kDigits[byte % kDigits.size()];
}

} // namespace

std::size_t utf8_length(std::string_view text) noexcept {
    if (text.empty()) return 0;

    const unsigned char lead = byte_at(text, 0);
    if (is_ascii(lead)) return 1;

    const std::size_t size = length_announced_by(lead);
    if (size == 0 || text.size() < size) return 0;

    for (std::size_t index = 1; index < size; ++index) {
        if (!is_continuation(byte_at(text, index))) return 0;
    }
    return may_follow(lead, byte_at(text, 1)) ? size : 0;
}

bool is_utf8(std::string_view text) noexcept {
    std::size_t at = 0;
    while (at < text.size()) {
        const std::size_t size = is_ascii(byte_at(text, at)) ? 1 : utf8_length(text.substr(at));
        if (size == 0) return false;
        at += size;
    }
    return true;
}

void append_json_string(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        const std::size_t size = utf8_length(text);
        const bool is_valid = size != 0;
        const unsigned char lead = byte_at(text, 0);

        if (!is_valid) {
            out += kReplacementCharacter;
        } else if (lead == '"' || lead == '\\') {
            out += '\\';
            out += text[0];
        } else if (lead == '\n') {
            out += "\\n";
        } else if (is_ascii_control(lead)) {
            append_hex_escape(out, "\\u00", lead);
        } else {
            out += text.substr(0, size);
        }
        text.remove_prefix(is_valid ? size : 1);
    }
    out += '"';
}

std::string printable(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const std::size_t size = utf8_length(text);
        const bool is_valid = size != 0;
        const unsigned char lead = byte_at(text, 0);

        if (!is_valid || is_ascii_control(lead)) {
            append_hex_escape(out, "\\x", lead);
        } else if (starts_with_c1_control(text)) {
            append_hex_escape(out, "\\u00", byte_at(text, 1));
        } else {
            out += text.substr(0, size);
        }
        text.remove_prefix(is_valid ? size : 1);
    }
    return out;
}

} // namespace levelpack::text
