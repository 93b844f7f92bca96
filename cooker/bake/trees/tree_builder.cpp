// Collapses a binary tree into the best 8-wide one (Ylitie, Karras and Laine, "Efficient Incoherent
// Ray Traversal on GPUs Through Compressed Wide BVHs", 2017), and lays it out.

#include "cooker/bake/trees/binary_tree.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/base/parallel.hpp"

#include <cstring>

namespace levelcook {

using namespace levelpack;

namespace {

using format::kWidth;

constexpr std::size_t kNodeUnits = sizeof(format::TreeNode) / format::kUnit;
constexpr double kLastPlane = 65535;

class WideTree {
public:
    explicit WideTree(std::vector<BinaryNode> nodes)
        : nodes_(std::move(nodes)), first_share_(nodes_.size()) {
        plan();
        const std::size_t root = nodes_.size() - 1;
        root_ = is_leaf(root) ? 1 : 0;
        end_ = units_of(root);
        place(root, 0);
    }

    BakedTree write(std::span<const Item> items, const LeafEncoder& encoder, unsigned threads,
                    std::vector<std::size_t>* leaf_offsets) const {
        BakedTree tree{
            std::string(format::align_up(end_ * format::kUnit, format::kSectionAlignment) +
                            format::kTreeTail,
                        '\0'),
            root_, 0, nodes_.back().bounds};
        constexpr std::size_t kBatch = 1024;
        parallel_for((placed_.size() + kBatch - 1) / kBatch, threads, [&](std::size_t batch) {
            for (std::size_t i = batch * kBatch; i < std::min(placed_.size(), (batch + 1) * kBatch);
                 ++i) {
                const Placed& placed = placed_[i];
                const BinaryNode& node = nodes_[placed.node];
                char* to = &tree.bytes[std::size_t{placed.unit} * format::kUnit];
                if (is_leaf(placed.node))
                    encoder.write(items.subspan(node.first_item, node.item_count), to);
                else
                    write_node(placed, to);
            }
        });
        for (const Placed& placed : placed_)
            if (leaf_offsets != nullptr && is_leaf(placed.node))
                leaf_offsets->push_back(placed.unit * format::kUnit);
        return tree;
    }

private:
    struct Placed {
        std::uint32_t node, unit, children_unit;
    };
    struct Children {
        std::array<std::size_t, kWidth> nodes{};
        std::size_t count = 0;
    };

    [[nodiscard]] bool is_leaf(std::size_t node) const { return nodes_[node].leaf_units != 0; }
    [[nodiscard]] std::size_t units_of(std::size_t node) const {
        return is_leaf(node) ? nodes_[node].leaf_units : kNodeUnits;
    }
    [[nodiscard]] std::size_t first_child(std::size_t node) const {
        return node - 1 - nodes_[node - 1].subtree_size;
    }

    // For each subtree and each number of slots, the least area of wide nodes that it needs.
    // Post-order makes the costs a stack.
    void plan() {
        using Costs = std::array<float, kWidth + 1>;
        std::vector<Costs> stack;
        const float least =
            half_area(nodes_.back().bounds.size()) * 1e-9F + 1e-20F; // fewer nodes win ties
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            Costs costs{};
            if (!is_leaf(node)) {
                const Costs &first = stack[stack.size() - 2], &second = stack.back();
                for (std::size_t slots = 2; slots <= kWidth; ++slots) {
                    costs[slots] = kUnlimited;
                    for (std::size_t share = 1; share < slots; ++share) {
                        if (first[share] + second[slots - share] >= costs[slots]) continue;
                        costs[slots] = first[share] + second[slots - share];
                        first_share_[node][slots - 1] = static_cast<std::uint8_t>(share);
                    }
                }
                costs[1] = costs[kWidth] + half_area(nodes_[node].bounds.size()) + least;
                for (std::size_t slots = 2; slots < kWidth; ++slots) {
                    if (costs[slots] <= costs[1]) continue;
                    costs[slots] = costs[1];
                    first_share_[node][slots - 1] = 0;
                }
                stack.resize(stack.size() - 2);
            }
            stack.push_back(costs);
        }
    }

    void spread(std::size_t node, std::size_t slots, Children& into) const {
        if (const std::size_t share = first_share_[node][slots - 1]; share != 0) {
            spread(first_child(node), share, into);
            spread(node - 1, slots - share, into);
        } else {
            into.nodes[into.count++] = node;
        }
    }

    // Inner nodes come first, so that each lies on whole cache lines.
    [[nodiscard]] Children children_of(std::size_t node) const {
        Children found, ordered;
        spread(node, kWidth, found);
        for (const bool leaves : {false, true})
            for (std::size_t i = 0; i < found.count; ++i)
                if (is_leaf(found.nodes[i]) == leaves)
                    ordered.nodes[ordered.count++] = found.nodes[i];
        return ordered;
    }

    void place(std::size_t node, std::size_t unit) {
        const Children children = is_leaf(node) ? Children{} : children_of(node);
        if (children.count > 0 && !is_leaf(children.nodes[0])) end_ = format::align_up(end_, 2);
        std::size_t next = end_;
        placed_.push_back({static_cast<std::uint32_t>(node), static_cast<std::uint32_t>(unit),
                           static_cast<std::uint32_t>(next)});
        for (std::size_t i = 0; i < children.count; ++i)
            end_ += units_of(children.nodes[i]);
        for (std::size_t i = 0; i < children.count; next += units_of(children.nodes[i++]))
            place(children.nodes[i], next);
    }

    void write_node(const Placed& placed, char* to) const {
        const Bounds& bounds = nodes_[placed.node].bounds;
        const Children children = children_of(placed.node);
        const double extent = largest(bounds.max.as<double>() - bounds.min.as<double>());
        format::TreeNode node{
            .origin = bounds.min,
            .scale = std::nextafter(static_cast<float>(std::max(extent / kLastPlane, 1e-30)),
                                    kUnlimited),
            .base = placed.children_unit * 2,
            .present = static_cast<std::uint8_t>((1U << children.count) - 1)};
        for (std::size_t i = 0, unit = 0; i < children.count;
             unit += units_of(children.nodes[i++])) {
            node.children[i] =
                static_cast<std::uint8_t>(unit * 2 + (is_leaf(children.nodes[i]) ? 1 : 0));
            const Bounds& box = nodes_[children.nodes[i]].bounds;
            const Vec3d low = (box.min.as<double>() - bounds.min.as<double>()) / node.scale,
                        high = (box.max.as<double>() - bounds.min.as<double>()) / node.scale;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                node.planes[2 * axis][i] = static_cast<std::uint16_t>(low[axis]);
                node.planes[2 * axis + 1][i] =
                    static_cast<std::uint16_t>(std::min(high[axis] + 1, kLastPlane));
            }
        }
        std::memcpy(to, &node, sizeof node);
    }

    std::vector<BinaryNode> nodes_;
    /// Given i + 1 slots, how many go to the first child; 0 when the node stays whole, in one.
    std::vector<std::array<std::uint8_t, kWidth>> first_share_;
    std::vector<Placed> placed_;
    std::size_t end_ = 0;
    format::Ref root_ = 0;
};

} // namespace

BakedTree build_tree(std::vector<Item> items, const LeafEncoder& encoder, unsigned threads,
                     std::vector<std::size_t>* leaf_offsets) {
    if (items.empty()) return {};
    BakedTree tree = WideTree(build_binary_tree(items, encoder, threads))
                         .write(items, encoder, threads, leaf_offsets);
    for (const Item& item : items)
        tree.item_count += item.weight();
    return tree;
}

} // namespace levelcook
