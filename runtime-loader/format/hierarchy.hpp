#pragma once

// Checks of a list of nodes in which each gives the index of its parent.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace levelpack::format {

/// Calls `fault(node)` for each node whose parent is out of range, and for one node of each cycle.
/// A root's parent is -1. Takes linear time and does not recurse.
template <class ParentOf, class Fault>
void for_each_bad_parent(std::size_t count, ParentOf parent_of, Fault fault) {
    constexpr std::int64_t kParentOfRoot = -1;
    constexpr std::uint32_t kUnvisited = 0;

    // A walk goes up from each node, as far as a node that some walk has already visited.
    std::vector<std::uint32_t> visited_by(count, kUnvisited);
    for (std::size_t start = 0; start < count; ++start) {
        const auto this_walk = static_cast<std::uint32_t>(start + 1);
        std::size_t node = start;
        while (visited_by[node] == kUnvisited) {
            visited_by[node] = this_walk;
            const std::int64_t link = parent_of(node);
            if (link == kParentOfRoot) break;

            const auto parent = static_cast<std::size_t>(link);
            const bool exists = link >= 0 && parent < count;
            const bool closes_cycle = exists && visited_by[parent] == this_walk;
            if (!exists || closes_cycle) {
                fault(node);
                break;
            }
            node = parent;
        }
    }
}

/// The first node that `for_each_bad_parent` finds.
template <class ParentOf>
std::optional<std::size_t> find_bad_parent(std::size_t count, ParentOf parent_of) {
    std::optional<std::size_t> first;
    for_each_bad_parent(count, parent_of, [&](std::size_t node) {
        if (!first) first = node;
    });
    return first;
}

} // namespace levelpack::format
