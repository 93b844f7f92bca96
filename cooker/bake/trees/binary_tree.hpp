#pragma once

#include "cooker/bake/trees/tree_builder.hpp"

namespace levelcook {

/// In post-order: a node's second child is just before it, and its first child just before that
/// one's subtree.
struct BinaryNode {
    levelpack::Bounds bounds;
    std::uint32_t first_item = 0, item_count = 0;
    std::uint32_t subtree_size = 1;
    std::uint32_t leaf_units = 0; ///< 0 for an inner node.
};

/// Splits top-down by the binned surface area heuristic (Wald, 2007), reordering `items`. The root
/// is last.
std::vector<BinaryNode> build_binary_tree(std::span<Item> items, const LeafEncoder& encoder,
                                          unsigned threads);

inline float half_area(levelpack::Vec3 size) {
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

} // namespace levelcook
