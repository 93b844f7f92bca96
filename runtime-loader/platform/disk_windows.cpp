#include "runtime-loader/platform/disk.hpp"
#include "runtime-loader/platform/win32.hpp"

#include <algorithm>
#include <memory>
#include <optional>

namespace levelpack::platform {
namespace fs = std::filesystem;
namespace {

using win32::Handle;

// A path that starts so may be of any length, but must be whole and have backslashes alone.
constexpr std::wstring_view kLongPrefix = LR"(\\?\)";
constexpr std::wstring_view kLongNetworkPrefix = LR"(\\?\UNC\)";
constexpr std::wstring_view kNetworkPrefix = LR"(\\)";
constexpr std::wstring_view kDevicePrefix = LR"(\\.\)";

std::wstring without_long_prefix(std::wstring path) {
    if (path.starts_with(kLongNetworkPrefix))
        return path.replace(0, kLongNetworkPrefix.size(), kNetworkPrefix);
    const bool has_drive = path.starts_with(kLongPrefix) && path[kLongPrefix.size()] != L'\0' &&
                           path[kLongPrefix.size() + 1] == L':';
    return has_drive ? path.substr(kLongPrefix.size()) : path;
}

/// For the calls that fill a buffer, or say how large it must be. Empty when the call fails.
template <class Call> std::wstring path_from(Call call) {
    std::wstring path(MAX_PATH, L'\0');
    for (;;) {
        const DWORD size = call(path.data(), static_cast<DWORD>(path.size()));
        const bool did_fit = size < path.size();
        path.resize(size);
        if (did_fit) return without_long_prefix(path);
    }
}

/// Empty when it is absent, or the drive cannot say.
std::wstring final_name_of(const fs::path& path) {
    const Handle handle = Handle::for_questions(path);
    if (!handle.is_open()) return {};
    return path_from([&](wchar_t* into, DWORD room) {
        return GetFinalPathNameByHandleW(handle.get(), into, room, FILE_NAME_NORMALIZED);
    });
}

std::optional<BY_HANDLE_FILE_INFORMATION> information_of(const Handle& handle) {
    BY_HANDLE_FILE_INFORMATION information{};
    if (!handle.is_open() || GetFileInformationByHandle(handle.get(), &information) == 0)
        return std::nullopt;
    return information;
}

/// A symbolic link or a junction, but not a file that OneDrive keeps elsewhere.
bool marks_a_link(DWORD attributes, DWORD reparse_tag) {
    return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(reparse_tag) != 0;
}

using Search = std::unique_ptr<void, decltype(&FindClose)>;

/// Null when nothing matches.
Search find_first(const fs::path& pattern, WIN32_FIND_DATAW& found) {
    HANDLE search = FindFirstFileExW(system_path(pattern).c_str(), FindExInfoBasic, &found,
                                     FindExSearchNameMatch, nullptr, 0);
    return {search == INVALID_HANDLE_VALUE ? nullptr : search, &FindClose};
}

/// Above \\server\share there is nothing, though MinGW's paths go on.
bool is_at_the_top(const fs::path& whole) {
    const fs::path above = whole.parent_path();
    return above == whole || absolute_path(above).native() != above.native();
}

std::error_code error_unless(BOOL succeeded) {
    return succeeded != 0 ? std::error_code() : win32::last_error();
}

} // namespace

std::string to_utf8(const fs::path& path) {
    std::string text = win32::from_wide(path.native());
    std::ranges::replace(text, '\\', '/');
    return text;
}

fs::path from_utf8(std::string_view text) { return win32::to_wide(text); }

fs::path system_path(const fs::path& path) {
    if (path.empty()) return path;
    std::wstring whole = absolute_path(path).native();
    if (whole.starts_with(kLongPrefix) || whole.starts_with(kDevicePrefix)) return whole;
    if (whole.starts_with(kNetworkPrefix))
        return whole.replace(0, kNetworkPrefix.size(), kLongNetworkPrefix);
    return whole.insert(0, kLongPrefix);
}

fs::path absolute_path(const fs::path& path) {
    const wchar_t* given = path.empty() ? L"." : path.c_str();
    const std::wstring whole = path_from(
        [&](wchar_t* into, DWORD room) { return GetFullPathNameW(given, room, into, nullptr); });
    return whole.empty() ? path : fs::path(whole);
}

fs::path normal_path(const fs::path& path) { return absolute_path(path); }

fs::path real_path(const fs::path& path) {
    const fs::path whole = absolute_path(path);
    if (const std::wstring name = final_name_of(whole); !name.empty()) return name;
    return is_at_the_top(whole) ? whole : real_path(whole.parent_path()) / whole.filename();
}

FileStatus status_of(const fs::path& path) {
    const Handle handle = Handle::for_questions(path);
    if (!handle.is_open()) return {.why_absent = win32::last_error()};
    const auto information = information_of(handle);
    if (!information) return {.kind = FileKind::other};

    const bool is_a_folder = (information->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    return {.kind = is_a_folder ? FileKind::folder : FileKind::file,
            .size = win32::join_halves(information->nFileSizeHigh, information->nFileSizeLow),
            .written_at = static_cast<std::int64_t>(win32::ticks_of(information->ftLastWriteTime))};
}

bool is_link(const fs::path& path) {
    const Handle handle = Handle::for_questions(path, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO tag{};
    return handle.is_open() &&
           GetFileInformationByHandleEx(handle.get(), FileAttributeTagInfo, &tag, sizeof tag) !=
               0 &&
           marks_a_link(tag.FileAttributes, tag.ReparseTag);
}

bool is_present(const fs::path& path) {
    return GetFileAttributesW(system_path(path).c_str()) != INVALID_FILE_ATTRIBUTES;
}

// By name, since some network drives give every file the same index.
bool is_same_file(const fs::path& a, const fs::path& b) {
    return is_reachable(a) && real_path(a) == real_path(b);
}

bool is_surely_spelt_so(const fs::path& folder, std::string_view name) {
    const std::wstring wanted = win32::to_wide(name);
    WIN32_FIND_DATAW found{};
    return find_first(folder / wanted, found) && found.cFileName == wanted;
}

std::vector<FolderEntry> entries_of(const fs::path& folder, std::error_code& error) {
    error.clear();
    std::vector<FolderEntry> entries;
    WIN32_FIND_DATAW found{};
    const Search search = find_first(folder / L"*", found);
    for (bool has_one = search != nullptr; has_one;
         has_one = FindNextFileW(search.get(), &found) != 0) {
        const std::wstring_view name = found.cFileName;
        if (name == L"." || name == L"..") continue;

        const bool is_a_link = marks_a_link(found.dwFileAttributes, found.dwReserved0);
        const bool is_a_folder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        entries.push_back(
            {.path = folder / name, .is_link = is_a_link, .is_folder = is_a_folder && !is_a_link});
    }

    const bool is_an_empty_drive = GetLastError() == ERROR_FILE_NOT_FOUND;
    if (GetLastError() != ERROR_NO_MORE_FILES && !is_an_empty_drive) error = win32::last_error();
    return entries;
}

std::error_code create_folders(const fs::path& folder) {
    const fs::path whole = absolute_path(folder);
    if (is_folder(whole)) return {};
    if (!is_at_the_top(whole)) {
        if (const std::error_code error = create_folders(whole.parent_path())) return error;
    }
    const std::error_code error =
        error_unless(CreateDirectoryW(system_path(whole).c_str(), nullptr));
    return is_folder(whole) ? std::error_code() : error; // another process may have made it
}

// Few users may make a symbolic link, and a hard one would not follow its file when that is saved.
std::error_code create_link(const fs::path& /*link*/, const fs::path& /*target*/) {
    return make_error_code(std::errc::operation_not_permitted);
}

std::error_code remove_file(const fs::path& file) {
    return error_unless(DeleteFileW(system_path(file).c_str()));
}

void touch_file(const fs::path& file) {
    const Handle handle(file, FILE_WRITE_ATTRIBUTES, win32::kShareAll, OPEN_EXISTING);
    FILETIME now{};
    GetSystemTimePreciseAsFileTime(&now);
    if (handle.is_open()) SetFileTime(handle.get(), nullptr, nullptr, &now);
}

} // namespace levelpack::platform
