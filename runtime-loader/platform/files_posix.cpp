#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/platform/files_common.hpp"

#include <levelpack/result.hpp>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace levelpack::platform {
namespace fs = std::filesystem;
namespace {

constexpr mode_t kNewFileMode = 0666;    // the user's umask narrows it
constexpr mode_t kPermissionBits = 0777; // without the set-id and sticky bits
constexpr std::uint64_t kNanosecondsPerSecond = 1'000'000'000;

class Descriptor {
public:
    Descriptor(const fs::path& file, int flags)
        : number_(::open(file.c_str(), flags | O_CLOEXEC, kNewFileMode)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (is_open()) ::close(number_);
    }

    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    [[nodiscard]] int get() const { return number_; }

private:
    int number_;
};

/// Reads `errno`, so it must come straight after the call that failed.
Error failure(std::string_view action, const fs::path& file) {
    return action_failed(action, file, {errno, std::generic_category()});
}

bool write_all(const Descriptor& descriptor, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
    return true;
}

bool flush_to_disk(const Descriptor& descriptor) {
    if (::fsync(descriptor.get()) == 0) return true;
    return errno == EINVAL; // this file system has nothing to flush to
}

void copy_permissions(const fs::path& from, const Descriptor& to) {
    struct stat status{};
    if (::stat(from.c_str(), &status) != 0) return;
    ::fchmod(to.get(), status.st_mode & kPermissionBits);
}

bool is_unlinked(const Descriptor& descriptor) {
    struct stat status{};
    return ::fstat(descriptor.get(), &status) == 0 && status.st_nlink == 0;
}

Result<void> fill_and_rename(const Descriptor& descriptor, const fs::path& temporary,
                             const fs::path& file,
                             std::span<const std::span<const std::byte>> pieces,
                             const ReplaceOptions& options) {
    for (const auto piece : pieces) {
        if (!write_all(descriptor, piece)) return failure("write", file);
    }

    if (options.check) {
        auto checked = options.check(temporary);
        if (!checked) return checked;
    }

    copy_permissions(file, descriptor);
    if (options.flush && !flush_to_disk(descriptor)) return failure("write", file);
    const fs::path& name = options.staged_as.empty() ? file : options.staged_as;
    if (::rename(temporary.c_str(), name.c_str()) != 0) return failure("replace", file);
    return {};
}

} // namespace

Result<FileBytes> map_file(const fs::path& file) {
    const Descriptor descriptor(file, O_RDONLY | O_NONBLOCK);
    if (!descriptor.is_open()) return failure("open", file);

    struct stat status{};
    if (::fstat(descriptor.get(), &status) != 0) return failure("open", file);
    if (!S_ISREG(status.st_mode)) return not_a_file(file);

    if (!std::in_range<std::size_t>(status.st_size)) return too_large_to_map(file);
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) return FileBytes{}; // an empty file cannot be mapped

    void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor.get(), 0);
    if (address == MAP_FAILED) return failure("map", file);

    const auto unmap = [size](void* start) { ::munmap(start, size); };
    return FileBytes{.bytes = {static_cast<const std::byte*>(address), size},
                     .owner = std::shared_ptr<void>(address, unmap)};
}

FileStamp stamp_of(const fs::path& file) noexcept {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) return {};

#ifdef __APPLE__
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    const auto seconds = static_cast<std::uint64_t>(changed.tv_sec);
    const auto nanoseconds = static_cast<std::uint64_t>(changed.tv_nsec);
    const auto size = static_cast<std::uint64_t>(status.st_size);
    return {status.st_ino, size, seconds * kNanosecondsPerSecond + nanoseconds};
}

std::chrono::system_clock::time_point time_of(const FileStamp& stamp) noexcept {
    using Clock = std::chrono::system_clock;
    const std::chrono::nanoseconds since_1970(stamp.back());
    return Clock::time_point(std::chrono::duration_cast<Clock::duration>(since_1970));
}

Result<void> replace_file(const fs::path& file, std::span<const std::span<const std::byte>> pieces,
                          const ReplaceOptions& options) {
    const auto process_id = static_cast<std::uint64_t>(::getpid());
    while (true) {
        const fs::path temporary = new_temporary_beside(file, process_id);
        const Descriptor descriptor(temporary, O_WRONLY | O_CREAT | O_EXCL);
        if (!descriptor.is_open()) {
            if (errno == EEXIST) continue; // another process had the same id
            return failure("write", file);
        }

        // The lock tells `remove_stray_temporaries` that the writer lives.
        ::flock(descriptor.get(), LOCK_EX);
        if (is_unlinked(descriptor)) continue; // it was taken for a stray before the lock

        auto result = fill_and_rename(descriptor, temporary, file, pieces, options);
        if (!result) ::unlink(temporary.c_str());
        return result;
    }
}

Result<void> rename_file(const fs::path& from, const fs::path& to) {
    if (::rename(from.c_str(), to.c_str()) != 0) return failure("replace", to);
    return {};
}

bool stays_held(const fs::path& /*file*/) { return false; }

void remove_stray_temporaries(const fs::path& folder) {
    for (const fs::path& temporary : temporaries_in(folder)) {
        const Descriptor descriptor(temporary, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
        if (!descriptor.is_open()) continue;

        const bool writer_is_gone = ::flock(descriptor.get(), LOCK_EX | LOCK_NB) == 0;
        if (writer_is_gone) ::unlink(temporary.c_str());
    }
}

fs::path executable_path() {
    std::error_code error;
#ifdef __APPLE__
    constexpr std::size_t kLongestPath = 4096; // bytes; four times the system's limit
    std::array<char, kLongestPath> path{};
    auto size = static_cast<std::uint32_t>(path.size());
    if (_NSGetExecutablePath(path.data(), &size) != 0) return {};
    return fs::canonical(path.data(), error);
#else
    return fs::read_symlink("/proc/self/exe", error);
#endif
}

} // namespace levelpack::platform
