#include "cooker/cache/store.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/hash/digest.hpp"
#include "cooker/os/os.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/disk.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <system_error>
#include <tuple>
#include <vector>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kEntriesFolder = "entries";
constexpr std::string_view kLocksFolder = "locks";
/// Hexadecimal digits of a key that name its lock. That makes 256 files, which never need removing.
constexpr std::size_t kLockNameSize = 2;

/// Ends an entry. The key is in it, so that an entry under the wrong name is a miss too.
Digest seal_of(const Digest& key, std::string_view bytes) {
    return digest_of_all(key, digest_of(bytes));
}

bool is_entry_name(const std::string& name) {
    return name.size() == 2 * sizeof(Digest) &&
           name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

} // namespace

const Digest& Store::tool() {
    static const Digest identity = digest_of(LEVELCOOK_VERSION + os::build_identity());
    return identity;
}

fs::path Store::file_of(const Digest& key) const { return folder_ / kEntriesFolder / to_hex(key); }

void Store::create_folder() const {
    if (!platform::is_present(folder_) && !platform::create_folders(folder_))
        (void)platform::replace_file(folder_ / ".gitignore", "*\n", {.flush = false});
    std::ignore = platform::create_folders(folder_ / kEntriesFolder);
    std::ignore = platform::create_folders(folder_ / kLocksFolder);
}

std::optional<std::string> Store::load(const Digest& key) const {
    const fs::path file = file_of(key);
    auto bytes = read_whole_file(file, UINT64_MAX);
    if (!bytes || bytes->size() < sizeof(Digest)) return std::nullopt;

    const std::size_t size = bytes->size() - sizeof(Digest);
    const Digest seal = seal_of(key, std::string_view(*bytes).substr(0, size));
    if (!bytes->ends_with(bytes_of_one(seal))) return std::nullopt;
    bytes->resize(size);

    if (!read_only_) platform::touch_file(file); // for `trim`
    return bytes;
}

void Store::save(const Digest& key, std::string_view bytes) const {
    if (read_only_) return;
    create_folder();
    const Digest seal = seal_of(key, bytes);
    const std::array<std::span<const std::byte>, 2> pieces{std::as_bytes(std::span(bytes)),
                                                           std::as_bytes(std::span(seal))};
    // No flush is needed, since the seal catches a torn write.
    (void)platform::replace_file(file_of(key), pieces, {.flush = false});
}

void Store::save_unless_present(const Digest& key, std::string_view bytes) const {
    if (read_only_) return;
    if (platform::status_of(file_of(key)).size == bytes.size() + sizeof(Digest)) {
        platform::touch_file(file_of(key));
    } else {
        save(key, bytes);
    }
}

std::optional<os::FileLock> Store::lock(const Digest& key) const {
    if (read_only_) return std::nullopt;
    create_folder();
    return os::FileLock(folder_ / kLocksFolder / to_hex(key).substr(0, kLockNameSize));
}

void Store::trim(std::uint64_t most_bytes) const {
    if (read_only_) return;
    platform::remove_stray_temporaries(folder_ / kEntriesFolder);

    struct Entry {
        std::int64_t last_used;
        std::uint64_t size;
        fs::path file;
    };
    std::vector<Entry> entries;
    std::error_code ignored; // another process may remove an entry at any moment
    for (const auto& entry : platform::entries_of(folder_ / kEntriesFolder, ignored)) {
        if (!is_entry_name(platform::to_utf8(entry.path.filename()))) continue;
        const platform::FileStatus status = platform::status_of(entry.path);
        if (status.kind == platform::FileKind::file)
            entries.push_back({status.written_at, status.size, entry.path});
    }
    std::ranges::sort(entries, std::greater(), &Entry::last_used);

    std::uint64_t kept_bytes = 0;
    for (const Entry& entry : entries) {
        if (kept_bytes + entry.size <= most_bytes) {
            kept_bytes += entry.size;
        } else {
            std::ignore = platform::remove_file(entry.file);
        }
    }
}

} // namespace levelcook
