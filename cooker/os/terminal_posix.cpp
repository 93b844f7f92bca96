#include "cooker/os/terminal.hpp"

#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include <unistd.h>

namespace levelcook::os {
namespace {

std::FILE* file_of(Stream stream) {
    if (stream == Stream::input) return stdin;
    return stream == Stream::output ? stdout : stderr;
}

} // namespace

// A write past a file-size limit is then an error that can be reported, and not the process's end.
void prepare_streams() { (void)std::signal(SIGXFSZ, SIG_IGN); }

bool is_terminal(Stream stream) { return ::isatty(::fileno(file_of(stream))) != 0; }

bool obeys_escape_codes(Stream stream) {
    const char* kind = std::getenv("TERM");
    const bool is_dumb = kind != nullptr && std::string_view(kind) == "dumb";
    return is_terminal(stream) && !is_dumb;
}

bool has_window_of_its_own() { return false; }

void write_text(Stream stream, std::string_view text) {
    assert(stream != Stream::input);
    if (!text.empty()) (void)std::fwrite(text.data(), 1, text.size(), file_of(stream));
    (void)std::fflush(file_of(stream));
}

std::optional<std::string> read_line() {
    std::string line;
    if (!std::getline(std::cin, line)) return std::nullopt;
    return line;
}

} // namespace levelcook::os
