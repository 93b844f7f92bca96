#pragma once

#include "cooker/bake/trees/tree_builder.hpp"
#include "validator/base/soup.hpp"

namespace levelcook {

/// One tree over all the soups. Each one's place in the list is its collider index.
BakedTree build_triangle_tree(std::span<const Soup* const> soups, unsigned threads);

struct TreePlacement {
    std::uint32_t instance = 0, tree = 0;
    levelpack::Transform transform;
    levelpack::Bounds local_bounds;
};

BakedTree build_instance_tree(std::span<const TreePlacement> placements, unsigned threads);

/// Whether queries can go through the matrix's inverse. If not, the instance needs a tree of its
/// own, in world space.
bool can_be_instanced(const levelpack::Transform& transform);

} // namespace levelcook
