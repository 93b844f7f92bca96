#include "runtime-loader/format/text.hpp"

#include <charconv>

namespace levelpack::text {
namespace {

constexpr std::string_view kReplacement = "\xEF\xBF\xBD";

template <class T, class... Format>
std::optional<T> parse_whole(std::string_view text, Format... format) {
    T value{};
    const char* first = text.data();
    const auto [end, error] = std::from_chars(first, first + text.size(), value, format...);
    if (error != std::errc() || end != first + text.size()) return std::nullopt;
    return value;
}

void append_hex(std::string& out, std::string_view prefix, unsigned char byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    out.append(prefix).append({digits[byte >> 4], digits[byte & 15]});
}

} // namespace

std::string_view base_name(std::string_view name) noexcept {
    const std::size_t dot = name.find_last_not_of("0123456789");
    return dot != std::string_view::npos && name[dot] == '.' && name.size() - dot > 3
               ? name.substr(0, dot)
               : name;
}

std::string_view trim(std::string_view text, std::string_view blanks) noexcept {
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return text.substr(text.size());
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::optional<int> parse_int(std::string_view text) noexcept { return parse_whole<int>(text); }

std::optional<float> parse_float(std::string_view text) noexcept {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    if (const auto value = parse_whole<float>(text))
        return std::isfinite(*value) ? value : std::nullopt;
    // As for strtof: hexadecimal is allowed, and a number too small for a float is zero.
    const bool negative = text.starts_with('-');
    if (const auto digits = text.substr(negative ? 1 : 0);
        digits.starts_with("0x") || digits.starts_with("0X")) {
        const auto value = parse_whole<float>(digits.substr(2), std::chars_format::hex);
        if (!value || !std::isfinite(*value) || std::signbit(*value)) return std::nullopt;
        return negative ? -*value : *value;
    }
    const auto wide = parse_whole<double>(text);
    return wide && std::abs(*wide) < 1 ? std::optional(static_cast<float>(*wide)) : std::nullopt;
}

std::optional<bool> parse_bool(std::string_view text) noexcept {
    if (text == "true" || text == "1" || text == "yes") return true;
    if (text == "false" || text == "0" || text == "no") return false;
    return std::nullopt;
}

std::optional<Vec3> parse_vec3(std::string_view text) noexcept {
    Vec3 result;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        text = trim(text);
        if (axis > 0 && text.starts_with(',')) text = trim(text.substr(1));
        const std::string_view word = text.substr(0, text.find_first_of(", \t"));
        const auto number = parse_float(word);
        if (!number) return std::nullopt;
        result[axis] = *number;
        text.remove_prefix(word.size());
    }
    return text.empty() ? std::optional(result) : std::nullopt;
}

std::string shortest(float value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::size_t utf8_length(std::string_view text) noexcept {
    if (text.empty()) return 0;
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    const unsigned lead = byte(0);
    if (lead < 0x80) return 1;
    const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
    for (std::size_t i = 1; i < size; ++i)
        if ((byte(i) & 0xC0) != 0x80) return 0;
    const bool overlong = (lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90);
    const bool no_character = (lead == 0xED && byte(1) > 0x9F) || (lead == 0xF4 && byte(1) > 0x8F);
    return overlong || no_character ? 0 : size;
}

bool is_utf8(std::string_view text) noexcept {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t size =
            static_cast<unsigned char>(text[at]) < 0x80 ? 1 : utf8_length(text.substr(at));
        if (size == 0) return false;
        at += size;
    }
    return true;
}

void append_json_string(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        const std::size_t size = utf8_length(text);
        const auto byte = static_cast<unsigned char>(text[0]);
        if (size == 0)
            out += kReplacement;
        else if (byte == '"' || byte == '\\')
            out.append({'\\', text[0]});
        else if (byte == '\n')
            out += "\\n";
        else if (byte < 0x20 || byte == 0x7F)
            append_hex(out, "\\u00", byte);
        else
            out += text.substr(0, size);
        text.remove_prefix(size == 0 ? 1 : size);
    }
    out += '"';
}

std::string printable(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const std::size_t size = utf8_length(text);
        const auto byte = static_cast<unsigned char>(text[0]);
        if (size == 0 || byte < 0x20 || byte == 0x7F)
            append_hex(out, "\\x", byte);
        else if (byte == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0)
            append_hex(out, "\\u00", static_cast<unsigned char>(text[1]));
        else
            out += text.substr(0, size);
        text.remove_prefix(size == 0 ? 1 : size);
    }
    return out;
}

} // namespace levelpack::text
