#include "runtime-loader/platform/files.hpp"

#include <algorithm>
#include <atomic>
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

class Handle {
public:
    explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
    Handle(const fs::path& file, DWORD access, DWORD sharing, DWORD creation)
        : Handle(CreateFileW(file.c_str(), access, sharing, nullptr, creation,
                             FILE_ATTRIBUTE_NORMAL, nullptr)) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (handle_ != nullptr) CloseHandle(handle_);
    }
    operator HANDLE() const { return handle_; }

private:
    HANDLE handle_;
};

Error failure(std::string_view action, const fs::path& file) {
    const DWORD number = GetLastError();
    const bool absent = number == ERROR_FILE_NOT_FOUND || number == ERROR_PATH_NOT_FOUND;
    return {absent ? ErrorCode::not_found : ErrorCode::io,
            "cannot " + std::string(action) + " '" + to_utf8(file) +
                "': " + std::system_category().message(static_cast<int>(number))};
}

std::uint64_t join(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

Result<void> fill(const fs::path& temporary, const fs::path& file,
                  std::span<const std::span<const std::byte>> pieces, bool flush) {
    const Handle handle(temporary, GENERIC_WRITE, FILE_SHARE_READ, CREATE_ALWAYS);
    if (handle == nullptr) return failure("write", file);
    for (auto piece : pieces) {
        while (!piece.empty()) {
            DWORD written = 0;
            const auto size = static_cast<DWORD>(std::min<std::size_t>(piece.size(), 1U << 30));
            if (WriteFile(handle, piece.data(), size, &written, nullptr) == 0)
                return failure("write", file);
            piece = piece.subspan(written);
        }
    }
    if (flush && FlushFileBuffers(handle) == 0) return failure("write", file);
    return {};
}

} // namespace

Result<FileBytes> map_file(const fs::path& file) {
    if (std::error_code error; fs::is_directory(file, error))
        return Error(ErrorCode::not_a_pack, "'" + to_utf8(file) + "' is not a file");
    const Handle handle(file, GENERIC_READ, kShareAll, OPEN_EXISTING);
    LARGE_INTEGER size{};
    if (handle == nullptr || GetFileSizeEx(handle, &size) == 0) return failure("open", file);
    if (size.QuadPart == 0) return FileBytes{};
    const Handle mapping(CreateFileMappingW(handle, nullptr, PAGE_READONLY, 0, 0, nullptr));
    void* address = mapping == nullptr ? nullptr : MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
    if (address == nullptr) return failure("map", file);
    return FileBytes{
        {static_cast<const std::byte*>(address), static_cast<std::size_t>(size.QuadPart)},
        std::shared_ptr<void>(address, [](void* start) { UnmapViewOfFile(start); })};
}

FileStamp stamp_of(const fs::path& file) noexcept {
    const Handle handle(file, 0, kShareAll, OPEN_EXISTING);
    BY_HANDLE_FILE_INFORMATION info{};
    if (handle == nullptr || GetFileInformationByHandle(handle, &info) == 0) return {};
    return {join(info.nFileIndexHigh, info.nFileIndexLow),
            join(info.nFileSizeHigh, info.nFileSizeLow),
            join(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime)};
}

Result<void> replace_file(const fs::path& file, std::span<const std::span<const std::byte>> pieces,
                          const ReplaceOptions& options) {
    static std::atomic<unsigned> serial{0};
    const fs::path temporary = file.parent_path() / (std::string(kTemporaryPrefix) +
                                                     std::to_string(GetCurrentProcessId()) + "-" +
                                                     std::to_string(serial++));
    auto result = fill(temporary, file, pieces, options.flush);
    if (result && options.check) result = options.check(temporary);
    if (result && MoveFileExW(temporary.c_str(), file.c_str(),
                              MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0)
        result = failure("replace", file);
    if (!result) DeleteFileW(temporary.c_str());
    return result;
}

void remove_stray_temporaries(const fs::path& folder) {
    std::error_code error;
    // Windows refuses to delete one that its writer still has open.
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error))
        if (to_utf8(entry->path().filename()).starts_with(kTemporaryPrefix))
            DeleteFileW(entry->path().c_str());
}

fs::path executable_path() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

} // namespace levelpack::platform
