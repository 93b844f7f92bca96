#pragma once

#include "cooker/cache/archive.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/hash/digest.hpp"
#include "runtime-loader/platform/files.hpp"

#include <chrono>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

namespace levelcook {

/// The digests of files, each with the stamp that its file had. A cook then reads only the files
/// that have been touched since the last. Many threads may use it at once.
class KnownDigests {
public:
    using Clock = std::chrono::system_clock;

    struct Entry {
        levelpack::platform::FileStamp stamp{};
        Digest digest{};
    };

    /// Takes what the store has for the project at `root`.
    void load(const Store& store, const std::filesystem::path& root);
    /// If anything was learnt. Of two cooks at once the last wins, which costs the other's files
    /// one more reading.
    void save(const Store& store, const std::filesystem::path& root);

    /// Nothing when the file cannot be read.
    std::optional<Digest> digest_of(const std::filesystem::path& file);

    /// `entry` was true of the file at `as_of`. It is dropped if a write just then might have left
    /// the stamp as it was.
    void note(const std::filesystem::path& file, const Entry& entry, Clock::time_point as_of);

private:
    std::mutex mutex_;
    std::map<std::filesystem::path::string_type, Entry> entries_;
    bool has_news_ = false;
};

} // namespace levelcook
