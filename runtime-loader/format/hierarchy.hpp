#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace levelpack::format {

/// Calls `fault(node)` for each node whose parent is out of range, and for one node of each cycle.
/// A root's parent is -1. Takes linear time and does not recurse.
template <class ParentOf, class Fault>
void for_each_bad_parent(std::size_t count, ParentOf parent_of, Fault fault) {
    std::vector<std::uint32_t> walk(count, 0); // the number of the walk that first came by
    for (std::size_t start = 0; start < count; ++start) {
        const auto mark = static_cast<std::uint32_t>(start + 1);
        for (std::size_t node = start; walk[node] == 0;) {
            walk[node] = mark;
            const std::int64_t parent = parent_of(node);
            if (parent == -1) break;
            if (parent < 0 || static_cast<std::size_t>(parent) >= count ||
                walk[static_cast<std::size_t>(parent)] == mark) {
                fault(node);
                break;
            }
            node = static_cast<std::size_t>(parent);
        }
    }
}

template <class ParentOf>
std::optional<std::size_t> find_bad_parent(std::size_t count, ParentOf parent_of) {
    std::optional<std::size_t> first;
    for_each_bad_parent(count, parent_of, [&](std::size_t node) { first = first.value_or(node); });
    return first;
}

} // namespace levelpack::format
