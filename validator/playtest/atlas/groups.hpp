#pragma once

// Plain algorithms on directed graphs whose nodes are numbered from 0.

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace levelcook {

using NumberPair = std::pair<std::uint32_t, std::uint32_t>;

/// For each first number of the pairs, the second numbers, in their order.
class Adjacency {
public:
    Adjacency() = default;
    Adjacency(std::size_t count, std::span<const NumberPair> pairs);

    std::span<const std::uint32_t> operator[](std::uint32_t first) const {
        return std::span(seconds_).subspan(starts_[first], starts_[first + 1] - starts_[first]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> seconds_;
};

/// For each node, a number that it shares with just those that it can get to and back from. The
/// numbers start at 0, and no edge leads to a lower one.
std::vector<std::uint32_t> round_trip_groups(std::size_t count, std::span<const NumberPair> edges);

} // namespace levelcook
