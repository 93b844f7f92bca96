#include "runtime-loader/platform/files.hpp"

#include <atomic>
#include <cerrno>
#include <system_error>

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

class Descriptor {
public:
    Descriptor(const fs::path& file, int flags)
        : number_(::open(file.c_str(), flags | O_CLOEXEC, 0666)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }
    operator int() const { return number_; }

private:
    int number_;
};

Error failure(std::string_view action, const fs::path& file) {
    const int number = errno;
    return {number == ENOENT || number == ENOTDIR ? ErrorCode::not_found : ErrorCode::io,
            "cannot " + std::string(action) + " '" + to_utf8(file) +
                "': " + std::generic_category().message(number)};
}

bool write_all(int descriptor, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
    return true;
}

Result<void> fill_and_rename(int descriptor, const fs::path& temporary, const fs::path& file,
                             std::span<const std::span<const std::byte>> pieces,
                             const ReplaceOptions& options) {
    for (const auto piece : pieces)
        if (!write_all(descriptor, piece)) return failure("write", file);
    if (options.check)
        if (auto checked = options.check(temporary); !checked) return checked;
    if (struct stat old{}; ::stat(file.c_str(), &old) == 0)
        ::fchmod(descriptor, old.st_mode & 0777);
    if (options.flush && ::fsync(descriptor) != 0 && errno != EINVAL) return failure("write", file);
    if (::rename(temporary.c_str(), file.c_str()) != 0) return failure("replace", file);
    return {};
}

} // namespace

Result<FileBytes> map_file(const fs::path& file) {
    const Descriptor descriptor(file, O_RDONLY | O_NONBLOCK);
    struct stat status{};
    if (descriptor < 0 || ::fstat(descriptor, &status) != 0) return failure("open", file);
    if (!S_ISREG(status.st_mode))
        return Error(ErrorCode::not_a_pack, "'" + to_utf8(file) + "' is not a file");
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) return FileBytes{};
    void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (address == MAP_FAILED) return failure("map", file);
    return FileBytes{
        {static_cast<const std::byte*>(address), size},
        std::shared_ptr<void>(address, [size](void* start) { ::munmap(start, size); })};
}

FileStamp stamp_of(const fs::path& file) noexcept {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) return {};
#ifdef __APPLE__
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    return {status.st_ino, static_cast<std::uint64_t>(status.st_size),
            static_cast<std::uint64_t>(changed.tv_sec) * 1'000'000'000 +
                static_cast<std::uint64_t>(changed.tv_nsec)};
}

Result<void> replace_file(const fs::path& file, std::span<const std::span<const std::byte>> pieces,
                          const ReplaceOptions& options) {
    static std::atomic<unsigned> serial{0};
    for (;;) {
        const fs::path temporary =
            file.parent_path() / (std::string(kTemporaryPrefix) + std::to_string(::getpid()) + "-" +
                                  std::to_string(serial++));
        const Descriptor descriptor(temporary, O_WRONLY | O_CREAT | O_EXCL);
        if (descriptor < 0 && errno == EEXIST) continue;
        if (descriptor < 0) return failure("write", file);

        // The lock tells `remove_stray_temporaries` that the writer lives. It may have got here
        // first.
        ::flock(descriptor, LOCK_EX);
        if (struct stat status{}; ::fstat(descriptor, &status) == 0 && status.st_nlink == 0)
            continue;

        auto result = fill_and_rename(descriptor, temporary, file, pieces, options);
        if (!result) ::unlink(temporary.c_str());
        return result;
    }
}

void remove_stray_temporaries(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (!entry->path().filename().native().starts_with(kTemporaryPrefix)) continue;
        const Descriptor descriptor(entry->path(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
        if (descriptor >= 0 && ::flock(descriptor, LOCK_EX | LOCK_NB) == 0)
            ::unlink(entry->path().c_str());
    }
}

fs::path executable_path() {
    std::error_code error;
#ifdef __APPLE__
    std::array<char, 4096> path{};
    auto size = static_cast<std::uint32_t>(path.size());
    return _NSGetExecutablePath(path.data(), &size) == 0 ? fs::canonical(path.data(), error)
                                                         : fs::path();
#else
    return fs::read_symlink("/proc/self/exe", error);
#endif
}

} // namespace levelpack::platform
