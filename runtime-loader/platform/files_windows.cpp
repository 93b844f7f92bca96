#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/platform/files_common.hpp"

#include <algorithm>
#include <system_error>

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

namespace levelpack::platform {
namespace fs = std::filesystem;
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr DWORD kAttributesOnly = 0;           // the access that reads no contents
constexpr std::size_t kLargestWrite = 1 << 30; // bytes; WriteFile counts them in 32 bits
constexpr DWORD kLongestPath = 32768;          // UTF-16 units; the system's limit

class Handle {
public:
    /// Some calls fail with null, and others with INVALID_HANDLE_VALUE.
    explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
    Handle(const fs::path& file, DWORD access, DWORD sharing, DWORD creation)
        : Handle(CreateFileW(file.c_str(), access, sharing, nullptr, creation,
                             FILE_ATTRIBUTE_NORMAL, nullptr)) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (is_open()) CloseHandle(handle_);
    }

    [[nodiscard]] bool is_open() const { return handle_ != nullptr; }
    [[nodiscard]] HANDLE get() const { return handle_; }

private:
    HANDLE handle_;
};

/// Reads `GetLastError`, so it must come straight after the call that failed.
Error failure(std::string_view action, const fs::path& file) {
    const DWORD number = GetLastError();
    const bool absent = number == ERROR_FILE_NOT_FOUND || number == ERROR_PATH_NOT_FOUND;
    const ErrorCode code = absent ? ErrorCode::not_found : ErrorCode::io;
    const std::string reason = std::system_category().message(static_cast<int>(number));
    return action_failed(code, action, file, reason);
}

std::uint64_t join_halves(DWORD high, DWORD low) { return (std::uint64_t{high} << 32) | low; }

bool write_all(const Handle& handle, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const auto size = static_cast<DWORD>(std::min(bytes.size(), kLargestWrite));
        DWORD written = 0;
        if (WriteFile(handle.get(), bytes.data(), size, &written, nullptr) == 0) return false;
        bytes = bytes.subspan(written);
    }
    return true;
}

/// Closes `temporary` when it is done, since an open file cannot be renamed.
Result<void> fill(const fs::path& temporary, const fs::path& file,
                  std::span<const std::span<const std::byte>> pieces, bool flush) {
    const Handle handle(temporary, GENERIC_WRITE, FILE_SHARE_READ, CREATE_ALWAYS);
    if (!handle.is_open()) return failure("write", file);

    for (const auto piece : pieces) {
        if (!write_all(handle, piece)) return failure("write", file);
    }
    if (flush && FlushFileBuffers(handle.get()) == 0) return failure("write", file);
    return {};
}

Result<void> fill_and_rename(const fs::path& temporary, const fs::path& file,
                             std::span<const std::span<const std::byte>> pieces,
                             const ReplaceOptions& options) {
    auto filled = fill(temporary, file, pieces, options.flush);
    if (!filled) return filled;

    if (options.check) {
        auto checked = options.check(temporary);
        if (!checked) return checked;
    }

    constexpr DWORD kFlags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    const fs::path& name = options.staged_as.empty() ? file : options.staged_as;
    if (MoveFileExW(temporary.c_str(), name.c_str(), kFlags) == 0) return failure("replace", file);
    return {};
}

} // namespace

Result<FileBytes> map_file(const fs::path& file) {
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) return not_a_file(file);

    const Handle handle(file, GENERIC_READ, kShareAll, OPEN_EXISTING);
    if (!handle.is_open()) return failure("open", file);

    LARGE_INTEGER file_size{};
    if (GetFileSizeEx(handle.get(), &file_size) == 0) return failure("open", file);
    if (file_size.QuadPart == 0) return FileBytes{}; // an empty file cannot be mapped

    const Handle mapping(CreateFileMappingW(handle.get(), nullptr, PAGE_READONLY, 0, 0, nullptr));
    if (!mapping.is_open()) return failure("map", file);

    void* address = MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0);
    if (address == nullptr) return failure("map", file);

    const auto size = static_cast<std::size_t>(file_size.QuadPart);
    const auto unmap = [](void* start) { UnmapViewOfFile(start); };
    return FileBytes{.bytes = {static_cast<const std::byte*>(address), size},
                     .owner = std::shared_ptr<void>(address, unmap)};
}

FileStamp stamp_of(const fs::path& file) noexcept {
    const Handle handle(file, kAttributesOnly, kShareAll, OPEN_EXISTING);
    if (!handle.is_open()) return {};

    BY_HANDLE_FILE_INFORMATION info{};
    if (GetFileInformationByHandle(handle.get(), &info) == 0) return {};

    const FILETIME written = info.ftLastWriteTime;
    return {join_halves(info.nFileIndexHigh, info.nFileIndexLow),
            join_halves(info.nFileSizeHigh, info.nFileSizeLow),
            join_halves(written.dwHighDateTime, written.dwLowDateTime)};
}

Result<void> replace_file(const fs::path& file, std::span<const std::span<const std::byte>> pieces,
                          const ReplaceOptions& options) {
    const fs::path temporary = new_temporary_beside(file, GetCurrentProcessId());
    auto result = fill_and_rename(temporary, file, pieces, options);
    if (!result) DeleteFileW(temporary.c_str());
    return result;
}

void remove_stray_temporaries(const fs::path& folder) {
    // Windows refuses to delete one that its writer still has open.
    for (const fs::path& temporary : temporaries_in(folder))
        DeleteFileW(temporary.c_str());
}

fs::path executable_path() {
    std::wstring path(kLongestPath, L'\0');
    const DWORD size = GetModuleFileNameW(nullptr, path.data(), kLongestPath);
    path.resize(size);
    return path;
}

} // namespace levelpack::platform
