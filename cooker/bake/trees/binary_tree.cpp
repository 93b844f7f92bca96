#include "cooker/bake/trees/binary_tree.hpp"

#include "cooker/bake/trees/best_split.hpp"
#include "cooker/bake/trees/corner.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "runtime-loader/format/tree.hpp"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <future>
#include <optional>

namespace levelcook {

using namespace levelpack;

namespace {

/// From this depth on, ranges are halved. Items are counted in 32 bits, so no input can then make
/// the tree deeper than the runtime's stack.
constexpr unsigned kDeepestHeuristic = format::kMaxTreeDepth - 32;
/// Items. A smaller range is not worth starting a thread for.
constexpr std::size_t kSmallestTask = 8192;
/// Above this depth, each side of a split is told of all the threads. That makes far more tasks
/// than threads, which evens out sides that are very unequal.
constexpr unsigned kDepthOfSharingThreads = 2;

struct RangeSummary {
    CornerBox bounds;
    CornerBox centers; ///< Each is doubled.
    std::size_t weight = 0;
};

RangeSummary summarize_range(std::span<const Item> items) {
    RangeSummary summary;
    for (const Item& item : items) {
        const Corner low = Corner::load(item.low);
        const Corner high = Corner::load(item.high);
        const Corner center = low + high;
        summary.bounds.add(low, high);
        summary.centers.add(center, center);
        summary.weight += item.weight();
    }
    return summary;
}

/// Moves the items that go left to the front, and returns how many they are. The standard library's
/// will not do, since its order of results differs between versions.
template <class GoesLeft> std::size_t partition_items(std::span<Item> items, GoesLeft goes_left) {
    std::size_t left_count = 0;
    for (Item& item : items) {
        // Always swaps, since a branch would be a coin toss.
        const Item moved = item;
        item = items[left_count];
        items[left_count] = moved;
        left_count += goes_left(moved) ? 1 : 0;
    }
    return left_count;
}

template <std::size_t Axis> std::size_t partition_along(std::span<Item> items, ItemSplit split) {
    return partition_items(items, [&](const Item& item) { return split.goes_left<Axis>(item); });
}

std::size_t partition_at(std::span<Item> items, const ItemSplit& split) {
    switch (split.axis) {
    case 0: return partition_along<0>(items, split);
    case 1: return partition_along<1>(items, split);
    default: return partition_along<2>(items, split);
    }
}

std::size_t partition_off_first_group(std::span<Item> items) {
    const std::uint32_t group = items[0].group();
    return partition_items(items, [group](const Item& item) { return item.group() == group; });
}

bool are_of_one_group(std::span<const Item> items) {
    const std::uint32_t group = items[0].group();
    return std::ranges::all_of(items, [group](const Item& item) { return item.group() == group; });
}

/// A guess, to reserve room by. There are two nodes for each leaf, and a leaf has one item at least
/// and is seldom less than a third full.
std::size_t likely_node_count(std::size_t item_count, std::uint32_t leaf_capacity) {
    constexpr std::uint32_t kThirds = 3;
    return 2 * item_count * kThirds / std::max(leaf_capacity, kThirds);
}

class BinaryTreeBuilder {
public:
    BinaryTreeBuilder(std::span<Item> items, const LeafEncoder& encoder)
        : all_items_(items), encoder_(encoder), leaf_capacity_(encoder.capacity()) {}

    /// Appends the subtree over `items`.
    void build(std::span<Item> items, unsigned depth, unsigned threads,
               std::vector<BinaryNode>& out) const {
        assert(!items.empty());
        assert(depth <= format::kMaxTreeDepth);
        const RangeSummary summary = summarize_range(items);
        BinaryNode node{.bounds = {summary.bounds.low.vector(), summary.bounds.high.vector()},
                        .first_item = static_cast<std::uint32_t>(items.data() - all_items_.data()),
                        .item_count = static_cast<std::uint32_t>(items.size())};

        const bool few_enough = summary.weight <= leaf_capacity_;
        const bool few_but_mixed = few_enough && !are_of_one_group(items);
        if (few_enough && !few_but_mixed) node.leaf_units = units_as_leaf(items);
        if (node.is_leaf()) {
            out.push_back(node);
            return;
        }

        std::size_t middle = 0;
        if (depth < kDeepestHeuristic)
            middle = few_but_mixed ? partition_off_first_group(items) : divide(items, summary);
        const bool has_empty_side = middle == 0 || middle == items.size();
        if (has_empty_side) middle = items.size() / 2;

        const std::size_t subtree_start = out.size();
        if (threads > 1 && items.size() >= kSmallestTask) {
            build_side_by_side(items.first(middle), items.subspan(middle), depth, threads, out);
        } else {
            build(items.first(middle), depth + 1, threads, out);
            build(items.subspan(middle), depth + 1, threads, out);
        }
        node.subtree_size = static_cast<std::uint32_t>(out.size() - subtree_start + 1);
        out.push_back(node);
    }

private:
    /// 0 when the items do not fit in one.
    [[nodiscard]] std::uint32_t units_as_leaf(std::span<const Item> items) const {
        const std::size_t bytes = encoder_.measure(items);
        return static_cast<std::uint32_t>((bytes + format::kUnit - 1) / format::kUnit);
    }

    /// Returns how many items went to the first side.
    [[nodiscard]] std::size_t divide(std::span<Item> items, const RangeSummary& summary) const {
        const std::optional<ItemSplit> split =
            find_best_split(items, summary.centers, leaf_capacity_);
        return split ? partition_at(items, *split) : 0;
    }

    /// Appends both children of a node at `depth`, building the second on another thread.
    void build_side_by_side(std::span<Item> first, std::span<Item> second, unsigned depth,
                            unsigned threads, std::vector<BinaryNode>& out) const {
        const unsigned share = depth < kDepthOfSharingThreads ? threads : (threads + 1) / 2;

        // With both policies, a task that gets no thread is run at `get` instead.
        std::vector<BinaryNode> second_nodes;
        second_nodes.reserve(likely_node_count(second.size(), leaf_capacity_));
        auto task = std::async(std::launch::async | std::launch::deferred,
                               [&] { build(second, depth + 1, share, second_nodes); });
        build(first, depth + 1, share, out);
        task.get();

        out.insert(out.end(), second_nodes.begin(), second_nodes.end());
    }

    std::span<Item> all_items_;
    const LeafEncoder& encoder_;
    std::uint32_t leaf_capacity_;
};

} // namespace

std::vector<BinaryNode> build_binary_tree(std::span<Item> items, const LeafEncoder& encoder,
                                          unsigned threads) {
    std::vector<BinaryNode> nodes;
    nodes.reserve(likely_node_count(items.size(), encoder.capacity()));
    BinaryTreeBuilder(items, encoder).build(items, 0, threads, nodes);
    return nodes;
}

} // namespace levelcook
