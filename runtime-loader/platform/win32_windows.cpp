#include "runtime-loader/platform/win32.hpp"

namespace levelpack::platform::win32 {

std::wstring to_wide(std::string_view utf8) {
    std::wstring wide(utf8.size(), L'\0');
    const int count = MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()),
                                          wide.data(), static_cast<int>(wide.size()));
    wide.resize(static_cast<std::size_t>(count));
    return wide;
}

std::string from_wide(std::wstring_view wide) {
    constexpr std::size_t kMostBytesInAUnit = 3;
    std::string utf8(wide.size() * kMostBytesInAUnit, '\0');
    const int count =
        WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), utf8.data(),
                            static_cast<int>(utf8.size()), nullptr, nullptr);
    utf8.resize(static_cast<std::size_t>(count));
    return utf8;
}

std::error_code last_error() {
    const DWORD number = GetLastError();
    switch (number) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_DIRECTORY: return make_error_code(std::errc::not_a_directory);
    case ERROR_ALREADY_EXISTS: return make_error_code(std::errc::file_exists);
    case ERROR_ACCESS_DENIED: return make_error_code(std::errc::permission_denied);
    case ERROR_DISK_FULL: return make_error_code(std::errc::no_space_on_device);
    default: return {static_cast<int>(number), std::system_category()};
    }
}

} // namespace levelpack::platform::win32
