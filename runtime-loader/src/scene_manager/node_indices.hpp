#pragma once

// Indices of a scene's nodes, and lists of them that are kept in rising order.

#include <algorithm>
#include <vector>

namespace levelpack::detail {

/// The parent of a root, and the answer when no node is found.
inline constexpr int kNoSceneNode = -1;

/// Does nothing if `index` is there already.
inline void add_to_rising(std::vector<int>& indices, int index) {
    const auto place = std::ranges::lower_bound(indices, index);
    if (place == indices.end() || *place != index) indices.insert(place, index);
}

/// Does nothing if `index` is not there.
inline void remove_from_rising(std::vector<int>& indices, int index) {
    const auto place = std::ranges::lower_bound(indices, index);
    if (place != indices.end() && *place == index) indices.erase(place);
}

} // namespace levelpack::detail
