#include "cooker/cache/known_digests.hpp"

#include "cooker/cache/store.hpp"
#include "cooker/hash/digest.hpp"
#include "runtime-loader/platform/files.hpp"

#include <chrono>
#include <mutex>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

/// Longer than a tick of the clock that stamps files, which on Windows is 16 ms.
constexpr std::chrono::milliseconds kSettlingTime{50};
/// A time that is a multiple of this is from a disk such as FAT or exFAT. Those keep only a time of
/// writing, which any program can set back.
constexpr std::chrono::milliseconds kCoarseTick{10};

/// Whether every write from `as_of` on gives the file another stamp.
bool is_settled(const platform::FileStamp& stamp, KnownDigests::Clock::time_point as_of) {
    const bool has_file = stamp != platform::FileStamp{};
    const KnownDigests::Clock::time_point changed_at = platform::time_of(stamp);
    const bool is_coarse = (changed_at.time_since_epoch() % kCoarseTick).count() == 0;
    return has_file && !is_coarse && changed_at < as_of - kSettlingTime;
}

Digest key_of_digests(const fs::path& root) { return Store::key("digests", root); }

} // namespace

void KnownDigests::load(const Store& store, const fs::path& root) {
    const std::lock_guard lock(mutex_);
    if (auto stored = store.get<decltype(entries_)>(key_of_digests(root))) entries_.merge(*stored);
}

void KnownDigests::save(const Store& store, const fs::path& root) {
    const std::lock_guard lock(mutex_);
    if (!has_news_) return;

    std::erase_if(entries_, [](const auto& known) {
        const auto& [file, entry] = known;
        return platform::stamp_of(file) != entry.stamp;
    });
    store.put(key_of_digests(root), entries_);
    has_news_ = false;
}

std::optional<Digest> KnownDigests::digest_of(const fs::path& file) {
    // Both come before the reading, so that a write during it shows later.
    const Clock::time_point now = Clock::now();
    const platform::FileStamp stamp = platform::stamp_of(file);
    {
        const std::lock_guard lock(mutex_);
        const auto known = entries_.find(file.native());
        if (known != entries_.end() && known->second.stamp == stamp) return known->second.digest;
    }

    const std::optional<Digest> digest = digest_of_file(file);
    if (digest) note(file, {stamp, *digest}, now);
    return digest;
}

void KnownDigests::note(const fs::path& file, const Entry& entry, Clock::time_point as_of) {
    if (!is_settled(entry.stamp, as_of)) return;

    const std::lock_guard lock(mutex_);
    Entry& known = entries_[file.native()];
    if (known.stamp == entry.stamp && known.digest == entry.digest) return;
    known = entry;
    has_news_ = true;
}

} // namespace levelcook
