#pragma once

// The kinds of tree in a pack: over triangles, and over the instances that place such trees.

#include "cooker/bake/trees/tree_builder.hpp"
#include "validator/base/soup.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

/// One tree over all the soups. Each one's place in the list is its collider index.
BakedTree build_triangle_tree(std::span<const Soup* const> soups, unsigned threads);

/// A tree for each body, of copies of the leaves that its colliders have in `level`. So a triangle
/// keeps its number and its shape when its body moves. `body_of_collider` has -1 for none.
std::vector<BakedTree> build_body_trees(const BakedTree& level,
                                        std::span<const int> body_of_collider,
                                        std::size_t body_count);

struct TreePlacement {
    std::uint32_t instance = 0;
    std::uint32_t tree = 0;
    levelpack::Transform transform; ///< One that `can_be_instanced`.
    levelpack::Bounds local_bounds; ///< Of the tree.
};

BakedTree build_instance_tree(std::span<const TreePlacement> placements, unsigned threads);

/// Whether queries can go through the matrix's inverse. If not, the instance needs a tree of its
/// own, in world space.
bool can_be_instanced(const levelpack::Transform& transform);

} // namespace levelcook
