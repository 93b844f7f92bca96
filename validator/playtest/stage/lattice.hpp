#pragma once

#include <levelpack/math.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>

namespace levelcook {

/// A box of a lattice in space.
using LatticeKey = std::array<std::int32_t, 3>;

inline std::int32_t lattice_index(float value, float spacing) {
    return static_cast<std::int32_t>(std::floor(double{value} / spacing));
}

inline LatticeKey lattice_key(levelpack::Vec3 point, float spacing) {
    return {lattice_index(point.x, spacing), lattice_index(point.y, spacing),
            lattice_index(point.z, spacing)};
}

struct HashOfNumbers {
    template <class Numbers> std::size_t operator()(const Numbers& numbers) const {
        constexpr std::size_t kOddMultiplier = 0x9E3779B1;
        std::size_t hash = 0;
        for (const auto number : numbers)
            hash = hash * kOddMultiplier + static_cast<std::size_t>(number);
        return hash;
    }
};

/// For keys that are arrays of whole numbers. Never iterate over one: its order is the library's.
template <class Key, class Value> using HashMap = std::unordered_map<Key, Value, HashOfNumbers>;
template <class Key> using HashSet = std::unordered_set<Key, HashOfNumbers>;

} // namespace levelcook
