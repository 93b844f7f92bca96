#include "cooker/cache/store.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::string_view kEntries = "entries", kLocks = "locks";

Digest seal(const Digest& key, std::string_view bytes) {
    return digest_of_all(key, digest_of(bytes));
}

} // namespace

const Digest& Store::tool() {
    static const Digest identity = digest_of(LEVELCOOK_VERSION + os::build_identity());
    return identity;
}

void Store::create_folder() const {
    std::error_code error;
    if (fs::create_directories(folder_, error))
        (void)platform::replace_file(folder_ / ".gitignore", "*\n", {.flush = false});
    fs::create_directory(folder_ / kEntries, error);
    fs::create_directory(folder_ / kLocks, error);
}

std::optional<std::string> Store::load(const Digest& key) const {
    const fs::path file = folder_ / kEntries / to_hex(key);
    auto bytes = read_whole_file(file, UINT64_MAX);
    Digest stored{};
    if (!bytes || bytes->size() < stored.size()) return std::nullopt;
    std::memcpy(stored.data(), bytes->data() + bytes->size() - stored.size(), stored.size());
    bytes->resize(bytes->size() - stored.size());
    if (stored != seal(key, *bytes)) return std::nullopt;
    if (std::error_code ignored; !read_only_)
        fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
    return bytes;
}

void Store::save(const Digest& key, std::string_view bytes) const {
    if (read_only_) return;
    create_folder();
    const Digest sealed = seal(key, bytes);
    const std::array<std::span<const std::byte>, 2> pieces{std::as_bytes(std::span(bytes)),
                                                           std::as_bytes(std::span(sealed))};
    (void)platform::replace_file(folder_ / kEntries / to_hex(key), pieces,
                                 {.flush = false}); // the seal catches a torn write
}

std::unique_ptr<os::FileLock> Store::lock(const Digest& key) const {
    if (read_only_) return nullptr;
    create_folder();
    // Keys share 256 lock files, which never need removing.
    return std::make_unique<os::FileLock>(folder_ / kLocks / to_hex(key).substr(0, 2));
}

void Store::trim(std::uint64_t most_bytes) const {
    if (read_only_) return;
    platform::remove_stray_temporaries(folder_ / kEntries);
    std::vector<std::tuple<fs::file_time_type, std::uint64_t, fs::path>> entries;
    std::error_code error, gone;
    for (fs::directory_iterator entry(folder_ / kEntries, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = platform::to_utf8(entry->path().filename());
        const std::uint64_t size = entry->file_size(gone);
        if (!gone && name.size() == 32 &&
            name.find_first_not_of("0123456789abcdef") == std::string::npos)
            entries.emplace_back(entry->last_write_time(gone), size, entry->path());
    }
    std::ranges::sort(entries, std::greater());
    std::uint64_t kept = 0;
    for (const auto& [used, size, path] : entries) {
        if (kept + size > most_bytes)
            fs::remove(path, gone);
        else
            kept += size;
    }
}

std::optional<std::string> first_change(const fs::path& root, std::vector<Observation>& record,
                                        bool trust_stamps) {
    SourceFiles files(root, digest_of);
    std::map<std::pair<std::string_view, Observation::Kind>, const Observation*> asked;
    for (const Observation& then : record) {
        if (then.kind == Observation::Kind::read) continue;
        if (then.kind == Observation::Kind::list)
            files.list(then.path);
        else
            files.locate("", then.path);
        asked[{then.path, then.kind}] = &then;
    }
    // These first: a file is read only if it is still known to lie inside the project.
    for (const Observation& now : files.record())
        if (const auto then = asked.find({now.path, now.kind});
            then == asked.end() || then->second->digest != now.digest)
            return now.path;
    for (Observation& then : record) {
        if (then.kind != Observation::Kind::read) continue;
        const fs::path file = files.root() / platform::from_utf8(then.path);
        const platform::FileStamp stamp = platform::stamp_of(file);
        if (trust_stamps ? stamp != then.stamp : digest_of_file(file) != then.digest)
            return then.path;
        then.stamp = stamp;
    }
    return std::nullopt;
}

} // namespace levelcook
