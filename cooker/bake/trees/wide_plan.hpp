#pragma once

#include "cooker/bake/trees/binary_tree.hpp"
#include "runtime-loader/format/tree.hpp"

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace levelcook {

/// The children of a wide node, as indices of binary nodes.
class WideChildren {
public:
    void add(std::size_t node) {
        assert(count_ < nodes_.size());
        nodes_[count_] = node;
        ++count_;
    }

    [[nodiscard]] std::span<const std::size_t> nodes() const { return {nodes_.data(), count_}; }

private:
    std::array<std::size_t, levelpack::format::kWidth> nodes_{};
    std::size_t count_ = 0;
};

/// How to collapse a binary tree into the best 8-wide one (Ylitie, Karras and Laine, "Efficient
/// Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs", 2017).
class WidePlan {
public:
    /// `nodes` must outlive the plan.
    explicit WidePlan(std::span<const BinaryNode> nodes);

    /// Of an inner node that is kept. Inner nodes come before leaves, so that each can lie on whole
    /// cache lines.
    [[nodiscard]] WideChildren children_of(std::size_t node) const;

private:
    /// For each number of slots in a wide node that a subtree is given, from 1 on: the least area
    /// of the wide nodes that it then needs.
    using Costs = std::array<float, levelpack::format::kWidth + 1>;

    /// A share that says that the node is kept, and so takes one slot.
    static constexpr std::uint8_t kKept = 0;

    Costs plan_node(std::size_t node, const Costs& first, const Costs& second, float least_cost);
    void spread(std::size_t node, std::size_t slots, WideChildren& into) const;

    std::span<const BinaryNode> nodes_;
    /// For each node, given i + 1 slots: how many of them go to its first child.
    std::vector<std::array<std::uint8_t, levelpack::format::kWidth>> first_share_;
};

} // namespace levelcook
