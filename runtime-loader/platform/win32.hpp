#pragma once

// For the files named *_windows.cpp: the system's header, and what they all need of it.

#include "runtime-loader/platform/disk.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

namespace levelpack::platform::win32 {

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

class Handle {
public:
    /// Some calls fail with null, and others with INVALID_HANDLE_VALUE.
    explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
    Handle(const std::filesystem::path& file, DWORD access, DWORD sharing, DWORD creation,
           DWORD flags = FILE_ATTRIBUTE_NORMAL)
        : Handle(CreateFileW(system_path(file).c_str(), access, sharing, nullptr, creation, flags,
                             nullptr)) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (is_open()) CloseHandle(handle_);
    }

    /// Of a file or a folder, to ask about it. It is in no other program's way.
    static Handle for_questions(const std::filesystem::path& path, DWORD flags = 0) {
        return {path, FILE_READ_ATTRIBUTES, kShareAll, OPEN_EXISTING,
                FILE_FLAG_BACKUP_SEMANTICS | flags};
    }

    [[nodiscard]] bool is_open() const { return handle_ != nullptr; }
    [[nodiscard]] HANDLE get() const { return handle_; }

private:
    HANDLE handle_;
};

inline std::uint64_t join_halves(DWORD high, DWORD low) {
    return (std::uint64_t{high} << 32) | low;
}
inline std::uint64_t ticks_of(FILETIME time) {
    return join_halves(time.dwHighDateTime, time.dwLowDateTime);
}

/// What is no character becomes U+FFFD.
std::wstring to_wide(std::string_view utf8);
std::string from_wide(std::wstring_view wide);

/// As `errno` would have it, where that has a word for it, so that messages are those of every
/// other system. It must come straight after the call that failed.
std::error_code last_error();

} // namespace levelpack::platform::win32
