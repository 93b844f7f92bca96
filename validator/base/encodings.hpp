#pragma once

// Between other encodings and UTF-8.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

enum class WideEncoding : std::uint8_t { utf16_little, utf16_big, utf32_little, utf32_big };

/// A unit that is no character becomes U+FFFD, and part of a unit at the end is dropped.
std::string from_wide(std::string_view bytes, WideEncoding encoding);

/// Reads what is not UTF-8 as Windows-1252, and keeps the rest: a file that two editors have saved
/// holds both.
std::string from_windows_1252(std::string_view bytes);

// The ways back, from valid UTF-8.
std::string to_wide(std::string_view text, WideEncoding encoding);
/// Nothing when a letter has no place there.
std::optional<std::string> to_windows_1252(std::string_view text);

/// With U+FFFD for each byte that is not UTF-8.
std::string as_valid_utf8(std::string_view bytes);

/// How many bytes at the start are UTF-8.
std::size_t utf8_prefix_size(std::string_view bytes);

} // namespace levelcook
