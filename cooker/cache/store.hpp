#pragma once

#include "cooker/cache/archive.hpp"
#include "cooker/hash/digest.hpp"
#include "cooker/os/os.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

/// A folder of entries named by their keys. Many processes may share it: an entry appears whole or
/// not at all, and carries a digest, so a damaged one is a miss. A store that cannot be written is
/// simply empty.
class Store {
public:
    enum class Access : std::uint8_t { read_and_write, read_only };

    /// Touches nothing on disk.
    explicit Store(std::filesystem::path folder, Access access = Access::read_and_write)
        : folder_(std::move(folder)), read_only_(access == Access::read_only) {}

    /// Stands for this exact build of levelcook and of its libraries.
    static const Digest& tool();
    template <class... T>
    [[nodiscard]] static Digest key(const std::string& kind, const T&... inputs) {
        return digest_of_all(tool(), kind, inputs...);
    }

    [[nodiscard]] std::optional<std::string> load(const Digest& key) const;
    void save(const Digest& key, std::string_view bytes) const;
    /// For bytes whose key is their digest, and which many sources have in common.
    void save_unless_present(const Digest& key, std::string_view bytes) const;

    template <class T> [[nodiscard]] std::optional<T> get(const Digest& key) const {
        const auto bytes = load(key);
        return bytes ? unflatten<T>(*bytes) : std::nullopt;
    }
    template <class T> void put(const Digest& key, const T& value) const {
        save(key, flatten(value));
    }

    /// The stored value; or else `make()`, which is then stored.
    template <class Make> auto remember(const Digest& key, Make make) const {
        if (auto known = get<decltype(make())>(key)) return *std::move(known);
        auto value = make();
        put(key, value);
        return value;
    }

    /// While it is held, another process that asks for the same key waits, and can then use the
    /// result. Hold one at a time: keys share their locks.
    [[nodiscard]] std::optional<os::FileLock> lock(const Digest& key) const;

    /// Keeps the most recently used entries that fit, and removes the rest. It touches no other
    /// file.
    void trim(std::uint64_t most_bytes) const;

private:
    [[nodiscard]] std::filesystem::path file_of(const Digest& key) const;
    void create_folder() const;

    std::filesystem::path folder_;
    bool read_only_;
};

} // namespace levelcook
