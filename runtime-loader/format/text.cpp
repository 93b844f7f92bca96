// Names, words and values. The UTF-8 part of text.hpp is in text_utf8.cpp.

#include "runtime-loader/format/text.hpp"

#include <levelpack/math.hpp>

#include <array>
#include <cassert>
#include <charconv>
#include <cmath>
#include <system_error>

#ifndef __cpp_lib_to_chars
#include <locale>
#include <sstream>
#endif

namespace levelpack::text {
namespace {

template <class Number, class... Format>
std::optional<Number> parse_whole(std::string_view text, Format... format) {
    const char* first = text.data();
    const char* last = first + text.size();
    Number value{};
    const auto [stop, error] = std::from_chars(first, last, value, format...);
    if (error != std::errc() || stop != last) return std::nullopt;
    return value;
}

#ifdef __cpp_lib_to_chars

template <class Real>
std::optional<Real> parse_real(std::string_view text,
                               std::chars_format format = std::chars_format::general) {
    return parse_whole<Real>(text, format);
}

#else

/// libc++ has `from_chars` for integers alone. A stream reads more than that does.
template <class Real>
std::optional<Real> parse_real(std::string_view text,
                               std::chars_format format = std::chars_format::general) {
    const bool is_hexadecimal = format == std::chars_format::hex;
    const char* allowed = is_hexadecimal ? "0123456789abcdefABCDEFpP.+-" : "0123456789eE.+-";
    if (text.starts_with('+') || text.find_first_not_of(allowed) != std::string_view::npos)
        return std::nullopt;

    std::istringstream stream((is_hexadecimal ? "0x" : "") + std::string(text));
    stream.imbue(std::locale::classic());
    Real value = 0;
    stream >> value;
    const bool is_subnormal = std::fpclassify(value) == FP_SUBNORMAL; // which it calls a failure
    if (!stream.eof() || (stream.fail() && !is_subnormal)) return std::nullopt;
    return value;
}

#endif

/// Such as `-0x1.8p3`.
std::optional<float> parse_hexadecimal(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);

    constexpr std::string_view kPrefix = "0x";
    if (!text.starts_with(kPrefix) && !text.starts_with("0X")) return std::nullopt;
    text.remove_prefix(kPrefix.size());

    const auto value = parse_real<float>(text, std::chars_format::hex);
    if (!value || !std::isfinite(*value)) return std::nullopt;
    if (std::signbit(*value)) return std::nullopt; // a sign after the prefix
    return negative ? -*value : *value;
}

/// `from_chars` refuses a number that is too small for a float just as one that is too large.
std::optional<float> parse_underflow(std::string_view text) {
    const auto wide = parse_real<double>(text);
    const bool is_small = wide && std::abs(*wide) < 1;
    if (!is_small) return std::nullopt;
    return static_cast<float>(*wide);
}

} // namespace

std::string_view base_name(std::string_view name) noexcept {
    constexpr std::size_t kFewestDigits = 3; // Blender counts from .001

    const std::size_t dot = name.find_last_not_of("0123456789");
    if (dot == std::string_view::npos || name[dot] != '.') return name;

    const std::size_t digits = name.size() - dot - 1;
    return digits >= kFewestDigits ? name.substr(0, dot) : name;
}

std::string_view trim(std::string_view text, std::string_view blanks) noexcept {
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return text.substr(text.size());

    const std::size_t last = text.find_last_not_of(blanks);
    return text.substr(first, last - first + 1);
}

std::optional<int> parse_int(std::string_view text) noexcept { return parse_whole<int>(text); }

std::optional<float> parse_float(std::string_view text) noexcept {
    // `from_chars` takes no plus sign.
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);

    if (const auto decimal = parse_real<float>(text)) {
        if (!std::isfinite(*decimal)) return std::nullopt;
        return decimal;
    }
    if (const auto hexadecimal = parse_hexadecimal(text)) return hexadecimal;
    return parse_underflow(text);
}

std::optional<double> parse_double(std::string_view text) noexcept {
    const auto number = parse_real<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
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
    if (!text.empty()) return std::nullopt;
    return result;
}

std::string shortest(float value) {
    constexpr std::size_t kRoom = 32; // characters; no float needs more than 15
    std::array<char, kRoom> digits{};
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), value);
    assert(written.ec == std::errc());
    return {digits.data(), written.ptr};
}

} // namespace levelpack::text
