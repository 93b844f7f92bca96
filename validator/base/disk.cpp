#include "validator/base/disk.hpp"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <fstream>
#include <ios>

namespace levelcook {

namespace fs = std::filesystem;

std::optional<std::string> read_whole_file(const fs::path& file, std::uint64_t limit) {
    // Opening a pipe would block, so only what has a size is opened.
    if (std::error_code error; fs::file_size(file, error) > limit || error) {
        errno = error ? error.value() : EFBIG;
        return std::nullopt;
    }
    // The size is taken again from the open file, since another may have been renamed into place.
    std::ifstream stream(file, std::ios::binary | std::ios::ate);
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

std::vector<fs::directory_entry> entries_of(const fs::path& folder, std::error_code& error) {
    std::vector<fs::directory_entry> entries;
    fs::directory_iterator entry(folder, error);
    for (; !error && entry != fs::directory_iterator(); entry.increment(error))
        entries.push_back(*entry);
    return entries;
}

} // namespace levelcook
