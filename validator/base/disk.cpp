#include "validator/base/disk.hpp"

#include "runtime-loader/platform/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <fstream>
#include <ios>
#include <system_error>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

/// An `errno`, or 0.
int reason_not_to_open(const platform::FileStatus& status, std::uint64_t limit) {
    switch (status.kind) {
    case platform::FileKind::file: return status.size > limit ? EFBIG : 0;
    case platform::FileKind::folder: return EISDIR;
    case platform::FileKind::other: return ENOTSUP;
    case platform::FileKind::absent: break;
    }
    const bool is_an_errno = status.why_absent.category() == std::generic_category();
    return is_an_errno ? status.why_absent.value() : EIO;
}

} // namespace

std::optional<std::string> read_whole_file(const fs::path& file, std::uint64_t limit) {
    // Opening a pipe would block, so only what has a size is opened.
    if (const int why_not = reason_not_to_open(platform::status_of(file), limit)) {
        errno = why_not;
        return std::nullopt;
    }
    // The size is taken again from the open file, since another may have been renamed into place.
    const auto open = [&] {
        return std::ifstream(platform::system_path(file), std::ios::binary | std::ios::ate);
    };
    std::ifstream stream = open();
    if (!stream.is_open()) {
        if (platform::stays_held(file)) {
            errno = EBUSY;
            return std::nullopt;
        }
        stream = open();
    }
    const std::streamoff end = stream.tellg();
    if (end < 0) return std::nullopt;
    const std::uint64_t size = std::min(static_cast<std::uint64_t>(end), limit);
    stream.seekg(0);

    std::string bytes(size, '\0');
    stream.read(bytes.data(), static_cast<std::streamsize>(size));
    if (stream.bad()) return std::nullopt;
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

std::string why_unreadable(int error_number) {
    if (error_number == EBUSY) return "another program holds it open";
    return std::generic_category().message(error_number);
}

} // namespace levelcook
