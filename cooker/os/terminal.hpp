#pragma once

// The standard streams, which carry UTF-8 and bare line feeds on every system.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook::os {

enum class Stream : std::uint8_t { input, output, error };

/// Before anything is read or written.
void prepare_streams();

bool is_terminal(Stream stream);
/// Whether it is a terminal that takes the escape codes for colour and for the cursor.
bool obeys_escape_codes(Stream stream);
/// Whether the window was opened for this program alone, as by a double click, and so closes with
/// it.
bool has_window_of_its_own();

/// At once. A failure shows in `std::ferror`.
void write_text(Stream stream, std::string_view text);
/// Nothing at the end of the input.
std::optional<std::string> read_line();

} // namespace levelcook::os
