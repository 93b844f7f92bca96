#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/platform/files_common.hpp"
#include "runtime-loader/platform/win32.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <thread>
#include <tuple>
#include <utility>

namespace levelpack::platform {
namespace fs = std::filesystem;
namespace {

using win32::Handle;
using win32::kShareAll;

constexpr std::size_t kLargestWrite = 1 << 24; // bytes; network drives refuse much more at once
constexpr DWORD kLongestPath = 32768;          // UTF-16 units; the system's limit

/// Long enough for a virus scanner, or for a game that copies the file.
constexpr std::chrono::milliseconds kLongestWait{2000};
constexpr std::chrono::milliseconds kRetryInterval{20};

class Patience {
public:
    /// False when it has run out.
    [[nodiscard]] bool pause() const {
        std::this_thread::sleep_for(kRetryInterval);
        return std::chrono::steady_clock::now() < end_;
    }

private:
    std::chrono::steady_clock::time_point end_ = std::chrono::steady_clock::now() + kLongestWait;
};

/// Reads `GetLastError`, so it must come straight after the call that failed.
Error failure(std::string_view action, const fs::path& file) {
    return action_failed(action, file, win32::last_error());
}

bool write_all(const Handle& handle, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const auto size = static_cast<DWORD>(std::min(bytes.size(), kLargestWrite));
        DWORD written = 0;
        if (WriteFile(handle.get(), bytes.data(), size, &written, nullptr) == 0) return false;
        bytes = bytes.subspan(written);
    }
    return true;
}

/// As version control leaves a file that is not checked out.
bool is_read_only(const fs::path& file) {
    const DWORD attributes = GetFileAttributesW(system_path(file).c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
}

/// Whether a rename may have failed so because another program has one of the files open.
bool may_mean_held(DWORD error) {
    return error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION ||
           error == ERROR_USER_MAPPED_FILE || error == ERROR_ACCESS_DENIED;
}

/// A failure is said to be of `file`.
Result<void> rename_patiently(const fs::path& from, const fs::path& to, const fs::path& file) {
    const auto refuse = [&](std::string_view reason) {
        return action_failed(ErrorCode::io, "replace", file, reason);
    };
    const fs::path old_name = system_path(from);
    const fs::path new_name = system_path(to);
    const Patience patience;

    while (MoveFileExW(old_name.c_str(), new_name.c_str(), MOVEFILE_REPLACE_EXISTING) == 0) {
        if (!may_mean_held(GetLastError())) return failure("replace", file);
        if (is_folder(to) && !is_folder(from)) return refuse("a folder has that name");
        if (is_read_only(to)) return refuse("it is read-only; check it out, or make it writable");
        if (!patience.pause()) {
            return refuse("another program, such as a game or a virus scanner, holds it open; "
                          "or you may not change it");
        }
    }
    return {};
}

/// Closes `temporary` when it is done, since an open file cannot be renamed.
Result<void> fill(const fs::path& temporary, const fs::path& file,
                  std::span<const std::span<const std::byte>> pieces,
                  const ReplaceOptions& options) {
    constexpr DWORD kShareWithCheck = FILE_SHARE_READ | FILE_SHARE_WRITE;
    const Handle handle(temporary, GENERIC_WRITE, kShareWithCheck, CREATE_ALWAYS);
    if (!handle.is_open()) return failure("write", file);

    for (const auto piece : pieces) {
        if (!write_all(handle, piece)) return failure("write", file);
    }
    if (options.check) {
        auto checked = options.check(temporary);
        if (!checked) return checked;
    }
    if (options.flush && FlushFileBuffers(handle.get()) == 0) return failure("write", file);
    return {};
}

/// Its name has the id of the process that made it.
bool has_living_writer(const fs::path& temporary) {
    const std::string name = to_utf8(temporary.filename()).substr(kTemporaryPrefix.size());
    DWORD id = 0;
    const char* after_id = std::from_chars(name.data(), name.data() + name.size(), id).ptr;
    if (*after_id != '-') return false;

    const Handle process(OpenProcess(SYNCHRONIZE, FALSE, id));
    return process.is_open() && WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT;
}

} // namespace

Result<FileBytes> map_file(const fs::path& file) {
    const FileKind kind = status_of(file).kind;
    if (kind == FileKind::folder || kind == FileKind::other) return not_a_file(file);

    const Handle handle(file, GENERIC_READ, kShareAll, OPEN_EXISTING);
    if (!handle.is_open()) return failure("open", file);

    LARGE_INTEGER file_size{};
    if (GetFileSizeEx(handle.get(), &file_size) == 0) return failure("open", file);
    if (file_size.QuadPart == 0) return FileBytes{}; // an empty file cannot be mapped
    if (!std::in_range<std::size_t>(file_size.QuadPart)) return too_large_to_map(file);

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
    const Handle handle = Handle::for_questions(file);
    if (!handle.is_open()) return {};

    BY_HANDLE_FILE_INFORMATION identity{};
    if (GetFileInformationByHandle(handle.get(), &identity) == 0) return {};

    // Unlike the time of writing, this one moves on when an older file is copied over it.
    FILE_BASIC_INFO times{};
    GetFileInformationByHandleEx(handle.get(), FileBasicInfo, &times, sizeof times);
    const auto changed_at = static_cast<std::uint64_t>(times.ChangeTime.QuadPart);

    return {win32::join_halves(identity.nFileIndexHigh, identity.nFileIndexLow),
            win32::join_halves(identity.nFileSizeHigh, identity.nFileSizeLow),
            std::max(changed_at, win32::ticks_of(identity.ftLastWriteTime))};
}

std::chrono::system_clock::time_point time_of(const FileStamp& stamp) noexcept {
    using namespace std::chrono;
    using Ticks = duration<std::int64_t, std::ratio<1, 10'000'000>>;
    const sys_time<Ticks> changed_at = sys_days(1601y / January / 1) + Ticks(stamp.back());

    // The clock may count nanoseconds, and then it spans only a few centuries.
    const auto earliest = ceil<Ticks>(system_clock::time_point::min());
    const auto latest = floor<Ticks>(system_clock::time_point::max());
    return std::clamp(changed_at, earliest, latest);
}

Result<void> replace_file(const fs::path& file, std::span<const std::span<const std::byte>> pieces,
                          const ReplaceOptions& options) {
    const fs::path temporary = new_temporary_beside(file, GetCurrentProcessId());
    const fs::path& name = options.staged_as.empty() ? file : options.staged_as;

    auto result = fill(temporary, file, pieces, options);
    if (result) result = rename_patiently(temporary, name, file);
    if (!result) std::ignore = remove_file(temporary);
    return result;
}

Result<void> rename_file(const fs::path& from, const fs::path& to) {
    return rename_patiently(from, to, to);
}

bool stays_held(const fs::path& file) {
    for (const Patience patience; patience.pause();) {
        const Handle handle(file, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_EXISTING);
        if (handle.is_open() || GetLastError() != ERROR_SHARING_VIOLATION) return false;
    }
    return true;
}

void remove_stray_temporaries(const fs::path& folder) {
    for (const fs::path& temporary : temporaries_in(folder)) {
        if (!has_living_writer(temporary)) std::ignore = remove_file(temporary);
    }
}

fs::path executable_path() {
    std::wstring path(kLongestPath, L'\0');
    const DWORD size = GetModuleFileNameW(nullptr, path.data(), kLongestPath);
    path.resize(size);
    return path;
}

} // namespace levelpack::platform
