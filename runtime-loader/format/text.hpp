#pragma once

// Text rules that the runtime and the cooker must agree on. None depends on the locale.

#include <levelpack/math.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace levelpack::text {

// Names and words

/// Without the suffix that Blender gives a duplicate: a dot and three or more digits.
std::string_view base_name(std::string_view name) noexcept;

std::string_view trim(std::string_view text, std::string_view blanks = " \t\r\n") noexcept;

/// Changes only A to Z, so it is safe on any byte of UTF-8.
constexpr char ascii_lower(char letter) noexcept {
    const bool is_upper = letter >= 'A' && letter <= 'Z';
    return is_upper ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// Values. The whole text must parse, and a number must be finite.

std::optional<int> parse_int(std::string_view text) noexcept;

/// As for `strtof`, hexadecimal is allowed, and a number too small for a float is zero.
std::optional<float> parse_float(std::string_view text) noexcept;

/// Decimal only, with no plus sign before it. One that is too small for a double is refused.
std::optional<double> parse_double(std::string_view text) noexcept;

/// `true`, `yes` or `1`; `false`, `no` or `0`.
std::optional<bool> parse_bool(std::string_view text) noexcept;

/// Three numbers between commas or blanks.
std::optional<Vec3> parse_vec3(std::string_view text) noexcept;

/// The shortest text that reads back as the same float.
std::string shortest(float value);

// UTF-8

/// The length of the UTF-8 character at the start of `text`, or 0 when it is not valid.
std::size_t utf8_length(std::string_view text) noexcept;

bool is_utf8(std::string_view text) noexcept;

/// Appends a JSON string. A byte that is not UTF-8 becomes U+FFFD.
void append_json_string(std::string& out, std::string_view text);

/// With control characters spelt out, so that a name cannot steer a terminal or start a new line.
std::string printable(std::string_view text);

} // namespace levelpack::text
