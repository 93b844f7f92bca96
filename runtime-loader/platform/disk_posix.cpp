#include "runtime-loader/platform/disk.hpp"

#include <cerrno>
#include <chrono>

#include <sys/stat.h>

namespace levelpack::platform {
namespace fs = std::filesystem;
namespace {

FileKind kind_of(const struct stat& status) {
    if (S_ISREG(status.st_mode)) return FileKind::file;
    return S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::other;
}

std::chrono::nanoseconds written_at(const struct stat& status) {
#ifdef __APPLE__
    const timespec time = status.st_mtimespec;
#else
    const timespec time = status.st_mtim;
#endif
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::string in_other_case(std::string_view name) {
    constexpr char kCaseBit = 'a' - 'A';
    std::string other(name);
    for (char& letter : other) {
        const auto lower = static_cast<char>(letter | kCaseBit);
        if (lower >= 'a' && lower <= 'z') letter ^= kCaseBit;
    }
    return other;
}

} // namespace

std::string to_utf8(const fs::path& path) { return path.generic_string(); }
fs::path from_utf8(std::string_view text) { return text; }
fs::path system_path(const fs::path& path) { return path; }

fs::path absolute_path(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::absolute(path.empty() ? "." : path, error);
    return error ? path : whole;
}

fs::path normal_path(const fs::path& path) { return absolute_path(path).lexically_normal(); }

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(absolute_path(path), error);
    return error ? normal_path(path) : real;
}

FileStatus status_of(const fs::path& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return {.why_absent = {errno, std::generic_category()}};
    return {.kind = kind_of(status),
            .size = static_cast<std::uint64_t>(status.st_size),
            .written_at = written_at(status).count()};
}

bool is_link(const fs::path& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored);
}

bool is_present(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

bool is_surely_spelt_so(const fs::path& folder, std::string_view name) {
    // On a disk that ignores case, both are there.
    const std::string other = in_other_case(name);
    return other != name && is_present(folder / name) && !is_present(folder / other);
}

std::vector<FolderEntry> entries_of(const fs::path& folder, std::error_code& error) {
    std::vector<FolderEntry> entries;
    fs::directory_iterator entry(folder, error);
    for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
        std::error_code ignored;
        const bool is_a_link = entry->is_symlink(ignored);
        entries.push_back({.path = entry->path(),
                           .is_link = is_a_link,
                           .is_folder = !is_a_link && entry->is_directory(ignored)});
    }
    return entries;
}

std::error_code create_folders(const fs::path& folder) {
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    return error;
}

std::error_code create_link(const fs::path& link, const fs::path& target) {
    std::error_code error;
    fs::create_symlink(target, link, error);
    return error;
}

std::error_code remove_file(const fs::path& file) {
    std::error_code error;
    fs::remove(file, error);
    return error;
}

void touch_file(const fs::path& file) {
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
}

} // namespace levelpack::platform
