#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace levelcook {

/// Numbers distinct keys of three words, in the order in which they first come.
class Welder {
public:
    using Key = std::array<std::uint32_t, 3>;

    /// `most` is an upper bound on the number of distinct keys.
    explicit Welder(std::size_t most) : slots_(std::bit_ceil(2 * most + 2), kFree) {
        keys_.reserve(most);
    }

    std::uint32_t add(const Key& key) {
        for (std::size_t slot = hash_of(key);; ++slot) {
            std::uint32_t& entry = slots_[slot & (slots_.size() - 1)];
            if (entry == kFree) {
                assert(2 * keys_.size() < slots_.size()); // so a search always meets a free slot
                entry = static_cast<std::uint32_t>(keys_.size());
                keys_.push_back(key);
                return entry;
            }
            const Key& there = keys_[entry];
            if (there[0] == key[0] && there[1] == key[1] && there[2] == key[2]) return entry;
        }
    }

    [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }

private:
    static constexpr std::uint32_t kFree = 0xFFFFFFFF;

    /// Two rounds of multiplying by a large odd number, whose high bits then depend on every word.
    static std::size_t hash_of(const Key& key) {
        std::uint64_t hash = (std::uint64_t{key[0]} << 32 | key[1]) * 0x9E3779B97F4A7C15U;
        hash = ((hash ^ hash >> 32) + key[2]) * 0xD6E8FEB86659FD93U;
        return static_cast<std::size_t>(hash >> 32);
    }

    std::vector<std::uint32_t> slots_; ///< A hash table of indices into `keys_`, at most half full.
    std::vector<Key> keys_;
};

} // namespace levelcook
