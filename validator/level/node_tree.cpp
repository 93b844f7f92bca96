#include "validator/level/node_tree.hpp"

#include <cassert>

namespace levelcook {

NodeTree::NodeTree(std::span<const AssembledNode> nodes)
    : places_(nodes.size()), sizes_(nodes.size(), 1) {
    // Backward, since the walk takes the last first. A scene may be too deep to recurse into.
    std::vector<std::vector<int>> children(nodes.size());
    std::vector<int> waiting;
    for (std::size_t left = nodes.size(); left > 0; --left) {
        const int parent = nodes[left - 1].parent;
        auto& siblings = parent < 0 ? waiting : children.at(static_cast<std::size_t>(parent));
        siblings.push_back(static_cast<int>(left - 1));
    }

    while (!waiting.empty()) {
        const auto node = static_cast<std::size_t>(waiting.back());
        places_[node] = order_.size();
        order_.push_back(waiting.back());
        waiting.pop_back();
        waiting.insert(waiting.end(), children[node].begin(), children[node].end());
    }
    assert(order_.size() == nodes.size() && "a reader has refused every cycle");

    for (auto next = order_.rbegin(); next != order_.rend(); ++next) {
        const auto node = static_cast<std::size_t>(*next);
        if (nodes[node].parent >= 0)
            sizes_[static_cast<std::size_t>(nodes[node].parent)] += sizes_[node];
    }
}

std::span<const int> NodeTree::subtree(int node) const {
    if (node < 0) return order_;
    return order().subspan(place_of(node), sizes_[static_cast<std::size_t>(node)]);
}

} // namespace levelcook
