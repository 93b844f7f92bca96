// A console is read and written in UTF-16, so that its code page, which belongs to the user's
// shell, can stay as it is.

#include "cooker/os/terminal.hpp"
#include "runtime-loader/platform/win32.hpp"

#include <io.h>

#include <array>
#include <cassert>
#include <cstdio>
#include <iostream>

#include <fcntl.h>

namespace levelcook::os {
namespace {

namespace win32 = levelpack::platform::win32;

constexpr wchar_t kEndOfInput = L'\x1A'; // Ctrl+Z

std::FILE* file_of(Stream stream) {
    if (stream == Stream::input) return stdin;
    return stream == Stream::output ? stdout : stderr;
}

HANDLE handle_of(Stream stream) {
    if (stream == Stream::input) return GetStdHandle(STD_INPUT_HANDLE);
    return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

void write_to_console(HANDLE console, std::wstring_view text) {
    DWORD written = 0;
    for (; !text.empty(); text.remove_prefix(written)) {
        const auto size = static_cast<DWORD>(text.size());
        if (WriteConsoleW(console, text.data(), size, &written, nullptr) == 0) return;
    }
}

std::optional<std::string> read_from_console() {
    std::wstring line;
    while (!line.ends_with(L'\n')) {
        std::array<wchar_t, 256> block{};
        DWORD count = 0;
        ReadConsoleW(handle_of(Stream::input), block.data(), DWORD{block.size()}, &count, nullptr);
        if (count == 0) return std::nullopt;
        line.append(block.data(), count);
    }
    if (line.starts_with(kEndOfInput)) return std::nullopt;
    line.pop_back();
    return win32::from_wide(line);
}

/// At once, since each file is whole at every moment, and with the status that shells know.
BOOL WINAPI end_on_interrupt(DWORD /*event*/) {
    return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

} // namespace

void prepare_streams() {
    SetConsoleCtrlHandler(end_on_interrupt, TRUE);
    for (const Stream stream : {Stream::input, Stream::output, Stream::error})
        _setmode(_fileno(file_of(stream)), _O_BINARY);
}

bool is_terminal(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}

// The shell sets the mode that it wants when it gets the console back.
bool obeys_escape_codes(Stream stream) {
    constexpr DWORD kEscapeCodes = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0 &&
           SetConsoleMode(handle_of(stream), mode | kEscapeCodes) != 0;
}

bool has_window_of_its_own() {
    std::array<DWORD, 2> sharers{};
    return is_terminal(Stream::input) && is_terminal(Stream::error) &&
           GetConsoleProcessList(sharers.data(), DWORD{sharers.size()}) == 1;
}

void write_text(Stream stream, std::string_view text) {
    assert(stream != Stream::input);
    if (is_terminal(stream)) {
        write_to_console(handle_of(stream), win32::to_wide(text));
        return;
    }
    if (!text.empty()) (void)std::fwrite(text.data(), 1, text.size(), file_of(stream));
    (void)std::fflush(file_of(stream));
}

std::optional<std::string> read_line() {
    if (is_terminal(Stream::input)) return read_from_console();
    std::string line;
    if (!std::getline(std::cin, line)) return std::nullopt;
    return line;
}

} // namespace levelcook::os
