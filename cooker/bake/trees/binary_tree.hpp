#pragma once

#include "cooker/bake/trees/tree_builder.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

struct BinaryNode {
    levelpack::Bounds bounds;
    std::uint32_t first_item = 0;
    std::uint32_t item_count = 0;
    std::uint32_t subtree_size = 1; ///< In nodes, with itself.
    std::uint32_t leaf_units = 0;   ///< Its size in the pack; 0 for an inner node.

    [[nodiscard]] bool is_leaf() const { return leaf_units != 0; }
};

/// Splits top-down, reordering `items`, of which there must be some. The nodes are in post-order: a
/// node's second child is just before it, and its first just before that one's subtree. So the root
/// is last.
std::vector<BinaryNode> build_binary_tree(std::span<Item> items, const LeafEncoder& encoder,
                                          unsigned threads);

} // namespace levelcook
