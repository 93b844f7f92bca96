#include "cooker/bake/trees/wide_plan.hpp"

#include "cooker/bake/trees/best_split.hpp"
#include "cooker/bake/trees/binary_tree.hpp"
#include "runtime-loader/format/tree.hpp"

#include <levelpack/math.hpp>

#include <cassert>

namespace levelcook {

using namespace levelpack;

namespace {

// Every node costs a little more than its area, so that fewer nodes win ties.
constexpr float kNodeCostShare = 1e-9F;  // of the root's area: too little to decide anything else
constexpr float kLeastNodeCost = 1e-20F; // square metres, for a root that has no area

} // namespace

WidePlan::WidePlan(std::span<const BinaryNode> nodes) : nodes_(nodes), first_share_(nodes.size()) {
    const float root_area = half_area(nodes_.back().bounds.size());
    const float least_cost = root_area * kNodeCostShare + kLeastNodeCost;

    // In post-order, the costs of a node's children are the top two of a stack.
    std::vector<Costs> stack;
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        Costs costs{}; // a leaf needs no wide node
        if (!nodes_[node].is_leaf()) {
            assert(stack.size() >= 2);
            costs = plan_node(node, stack[stack.size() - 2], stack.back(), least_cost);
            stack.resize(stack.size() - 2);
        }
        stack.push_back(costs);
    }
    assert(stack.size() == 1);
}

WidePlan::Costs WidePlan::plan_node(std::size_t node, const Costs& first, const Costs& second,
                                    float least_cost) {
    auto& first_share = first_share_[node];
    Costs costs{};

    // With two slots or more, the node can give way to its children.
    for (std::size_t slots = 2; slots <= format::kWidth; ++slots) {
        costs[slots] = kUnlimited;
        for (std::size_t share = 1; share < slots; ++share) {
            const float cost = first[share] + second[slots - share];
            if (cost >= costs[slots]) continue;
            costs[slots] = cost;
            first_share[slots - 1] = static_cast<std::uint8_t>(share);
        }
    }

    // With one, it is kept as a wide node, which has all its own slots for its children.
    const float area = half_area(nodes_[node].bounds.size());
    const float cost_if_kept = costs[format::kWidth] + area + least_cost;
    costs[1] = cost_if_kept;

    // That may be the cheaper way with more slots too.
    for (std::size_t slots = 2; slots < format::kWidth; ++slots) {
        if (costs[slots] <= cost_if_kept) continue;
        costs[slots] = cost_if_kept;
        first_share[slots - 1] = kKept;
    }
    return costs;
}

void WidePlan::spread(std::size_t node, std::size_t slots, WideChildren& into) const {
    const std::size_t share = first_share_[node][slots - 1];
    if (share == kKept) {
        into.add(node);
        return;
    }

    const std::size_t second_child = node - 1;
    const std::size_t first_child = second_child - nodes_[second_child].subtree_size;
    spread(first_child, share, into);
    spread(second_child, slots - share, into);
}

WideChildren WidePlan::children_of(std::size_t node) const {
    assert(!nodes_[node].is_leaf());
    WideChildren found;
    spread(node, format::kWidth, found);

    WideChildren ordered;
    for (const std::size_t child : found.nodes())
        if (!nodes_[child].is_leaf()) ordered.add(child);
    for (const std::size_t child : found.nodes())
        if (nodes_[child].is_leaf()) ordered.add(child);
    return ordered;
}

} // namespace levelcook
