#pragma once

#include "validator/level/assembly.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace levelcook {

/// The nodes in an order in which each is followed by all that is under it.
class NodeTree {
public:
    explicit NodeTree(std::span<const AssembledNode> nodes);

    [[nodiscard]] std::span<const int> order() const { return order_; }
    [[nodiscard]] std::size_t place_of(int node) const {
        return places_[static_cast<std::size_t>(node)];
    }
    /// The node, and all that is under it. For -1, every node.
    [[nodiscard]] std::span<const int> subtree(int node) const;

private:
    std::vector<int> order_;
    std::vector<std::size_t> places_;
    std::vector<std::size_t> sizes_;
};

} // namespace levelcook
