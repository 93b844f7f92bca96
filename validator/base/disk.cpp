#include "validator/base/disk.hpp"

#include "validator/base/paths.hpp"

#include <cerrno>
#include <fstream>

namespace levelcook {

std::optional<std::string> read_whole_file(const fs::path& file, std::uint64_t limit) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(file, error);
    if (error || size > limit) {
        errno = error ? error.value() : EFBIG;
        return std::nullopt;
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) return std::nullopt;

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
