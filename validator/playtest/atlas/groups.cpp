#include "validator/playtest/atlas/groups.hpp"

#include <numeric>
#include <ranges>

namespace levelcook {
namespace {

/// The nodes in the order in which a depth-first search is done with them.
std::vector<std::uint32_t> finishing_order(std::size_t count, const Adjacency& onward) {
    std::vector<std::uint32_t> finished;
    std::vector<bool> is_seen(count);
    std::vector<NumberPair> path; // each node, and how many of its edges have been followed
    for (std::uint32_t root = 0; root < count; ++root) {
        if (is_seen[root]) continue;
        is_seen[root] = true;
        path.emplace_back(root, 0);
        while (!path.empty()) {
            auto& [node, followed] = path.back();
            if (followed == onward[node].size()) {
                finished.push_back(node);
                path.pop_back();
            } else if (const std::uint32_t next = onward[node][followed++]; !is_seen[next]) {
                is_seen[next] = true;
                path.emplace_back(next, 0);
            }
        }
    }
    return finished;
}

} // namespace

Adjacency::Adjacency(std::size_t count, std::span<const NumberPair> pairs)
    : starts_(count + 1), seconds_(pairs.size()) {
    for (const auto& [first, second] : pairs)
        ++starts_[first + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

    std::vector<std::uint32_t> next = starts_;
    for (const auto& [first, second] : pairs)
        seconds_[next[first]++] = second;
}

// Strongly connected components, by Kosaraju's two passes.
std::vector<std::uint32_t> round_trip_groups(std::size_t count, std::span<const NumberPair> edges) {
    std::vector<NumberPair> reversed;
    reversed.reserve(edges.size());
    for (const auto& [from, to] : edges)
        reversed.emplace_back(to, from);
    const Adjacency backward(count, reversed);

    constexpr std::uint32_t kUngrouped = UINT32_MAX;
    std::vector<std::uint32_t> group_of(count, kUngrouped);
    std::uint32_t groups = 0;
    const std::vector<std::uint32_t> finished = finishing_order(count, Adjacency(count, edges));
    for (const std::uint32_t root : finished | std::views::reverse) {
        if (group_of[root] != kUngrouped) continue;
        group_of[root] = groups;
        for (std::vector<std::uint32_t> pending{root}; !pending.empty();) {
            const std::uint32_t node = pending.back();
            pending.pop_back();
            for (const std::uint32_t before : backward[node]) {
                if (group_of[before] != kUngrouped) continue;
                group_of[before] = groups;
                pending.push_back(before);
            }
        }
        ++groups;
    }
    return group_of;
}

} // namespace levelcook
