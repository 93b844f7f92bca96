#pragma once

// Names, folders and links on the disk. `std::filesystem` only takes paths apart for us: on Windows
// its calls stop at 260 characters, and MinGW's know neither links nor network shares.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace levelpack::platform {

/// With forward slashes on every system.
std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path from_utf8(std::string_view text);

/// The form in which a call to the system, or a file stream, takes a path of any length.
std::filesystem::path system_path(const std::filesystem::path& path);

/// The same file, whatever the working folder becomes.
std::filesystem::path absolute_path(const std::filesystem::path& path);
/// Absolute, and without `.` and `..`, which are removed with no look at the disk.
std::filesystem::path normal_path(const std::filesystem::path& path);
/// Absolute, and as far as it exists, spelt as the disk has it and with links resolved.
std::filesystem::path real_path(const std::filesystem::path& path);

enum class FileKind : std::uint8_t { absent, file, folder, other };

struct FileStatus {
    FileKind kind = FileKind::absent;
    std::uint64_t size = 0;
    std::int64_t written_at = 0; ///< In the system's own ticks, to compare with another.
    std::error_code why_absent{};
};

/// Of what a link leads to.
FileStatus status_of(const std::filesystem::path& path);
bool is_link(const std::filesystem::path& path);
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Whether something has exactly that name, in upper and lower case too. False also when only a
/// listing of `folder` can tell.
bool is_surely_spelt_so(const std::filesystem::path& folder, std::string_view name);

inline bool is_reachable(const std::filesystem::path& path) {
    return status_of(path).kind != FileKind::absent;
}
inline bool is_file(const std::filesystem::path& path) {
    return status_of(path).kind == FileKind::file;
}
inline bool is_folder(const std::filesystem::path& path) {
    return status_of(path).kind == FileKind::folder;
}
/// Also true of a broken link.
bool is_present(const std::filesystem::path& path);

struct FolderEntry {
    std::filesystem::path path;
    bool is_link = false;
    bool is_folder = false; ///< And no link to one.
};

/// What is in a folder, in no order. After an error, those that were listed before it.
std::vector<FolderEntry> entries_of(const std::filesystem::path& folder, std::error_code& error);

/// With those above it. It is no error that it exists.
std::error_code create_folders(const std::filesystem::path& folder);
std::error_code create_link(const std::filesystem::path& link, const std::filesystem::path& target);
std::error_code remove_file(const std::filesystem::path& file);
/// Makes it look as if it had just been written.
void touch_file(const std::filesystem::path& file);

} // namespace levelpack::platform
