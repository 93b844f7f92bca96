#include "cooker/bake/trees/tree_builder.hpp"

#include "cooker/bake/trees/binary_tree.hpp"
#include "cooker/bake/trees/wide_plan.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"
#include "validator/base/parallel.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <limits>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::size_t kNodeUnits = sizeof(format::TreeNode) / format::kUnit;
constexpr std::size_t kCacheLineUnits = 64 / format::kUnit;
/// A node's box is cut into this many steps, along its longest side.
constexpr double kLastPlane = std::numeric_limits<std::uint16_t>::max();
/// Metres for each step. The box of a single point still needs a scale that can be divided by.
constexpr double kLeastPlaneScale = 1e-30;
/// Nodes and leaves that a thread takes at a time, so that taking them costs little beside writing.
constexpr std::size_t kWritesPerTask = 1024;

/// Rounded up, so that the last plane is not short of the box's far side.
float plane_scale_of(const Bounds& box) {
    const double longest_side = largest(box.max.as<double>() - box.min.as<double>());
    const double scale = std::max(longest_side / kLastPlane, kLeastPlaneScale);
    return std::nextafter(static_cast<float>(scale), kUnlimited);
}

/// Rounds the child's box outward.
void set_child_box(format::TreeNode& node, std::size_t slot, const Bounds& box) {
    const Vec3d low = (box.min.as<double>() - node.origin.as<double>()) / node.scale;
    const Vec3d high = (box.max.as<double>() - node.origin.as<double>()) / node.scale;
    for (unsigned axis = 0; axis < 3; ++axis) {
        const double past_high = std::min(high[axis] + 1, kLastPlane);
        node.planes[format::TreeNode::low_row(axis)][slot] = static_cast<std::uint16_t>(low[axis]);
        node.planes[format::TreeNode::high_row(axis)][slot] = static_cast<std::uint16_t>(past_high);
    }
}

/// Where each wide node and each leaf lies in the tree's block. The root is first, and the children
/// of a node are side by side.
class TreeLayout {
public:
    /// `nodes` must outlive the layout.
    explicit TreeLayout(std::span<const BinaryNode> nodes) : nodes_(nodes), plan_(nodes) {
        const std::size_t root = nodes_.size() - 1;
        end_unit_ = units_of(root);
        place(root, 0);
    }

    [[nodiscard]] std::string write(std::span<const Item> items, const LeafEncoder& encoder,
                                    unsigned threads) const {
        const std::size_t used = end_unit_ * format::kUnit;
        const std::size_t padded = format::align_up(used, format::kSectionAlignment);
        std::string bytes(padded + format::kTreeTail, '\0');

        const std::size_t task_count = (placed_.size() + kWritesPerTask - 1) / kWritesPerTask;
        parallel_for(task_count, threads, [&](std::size_t task) {
            const std::size_t first = task * kWritesPerTask;
            const std::size_t count = std::min(kWritesPerTask, placed_.size() - first);
            for (const Placed& placed : std::span(placed_).subspan(first, count)) {
                const BinaryNode& node = nodes_[placed.node];
                char* to = &bytes[placed.offset()];
                if (node.is_leaf())
                    encoder.write(items.subspan(node.first_item, node.item_count), to);
                else
                    write_node(placed, to);
            }
        });
        return bytes;
    }

    void finish_leaves(std::string& bytes, std::span<const Item> items,
                       const LeafFinisher& finish) const {
        for (const Placed& placed : placed_) {
            const BinaryNode& node = nodes_[placed.node];
            if (node.is_leaf())
                finish(&bytes[placed.offset()], items.subspan(node.first_item, node.item_count));
        }
    }

private:
    struct Placed {
        std::uint32_t node = 0;
        std::uint32_t unit = 0;
        std::uint32_t first_child_unit = 0;

        [[nodiscard]] std::size_t offset() const { return std::size_t{unit} * format::kUnit; }
    };

    [[nodiscard]] std::size_t units_of(std::size_t node) const {
        return nodes_[node].is_leaf() ? nodes_[node].leaf_units : kNodeUnits;
    }

    /// Puts a node in the room that was kept for it, and all that is under it at the block's end.
    void place(std::size_t node, std::size_t unit) {
        Placed placed{.node = static_cast<std::uint32_t>(node),
                      .unit = static_cast<std::uint32_t>(unit)};
        if (nodes_[node].is_leaf()) {
            placed_.push_back(placed);
            return;
        }

        const WideChildren children = plan_.children_of(node);
        const bool has_inner_child = !nodes_[children.nodes().front()].is_leaf();
        if (has_inner_child) end_unit_ = format::align_up(end_unit_, kCacheLineUnits);
        placed.first_child_unit = static_cast<std::uint32_t>(end_unit_);
        placed_.push_back(placed);

        // Room is kept for all the children before any grandchild is placed.
        std::size_t child_unit = end_unit_;
        for (const std::size_t child : children.nodes())
            end_unit_ += units_of(child);

        for (const std::size_t child : children.nodes()) {
            place(child, child_unit);
            child_unit += units_of(child);
        }
    }

    void write_node(const Placed& placed, char* to) const {
        const Bounds& bounds = nodes_[placed.node].bounds;
        const WideChildren children = plan_.children_of(placed.node);
        const std::size_t child_count = children.nodes().size();
        format::TreeNode node{.origin = bounds.min,
                              .scale = plane_scale_of(bounds),
                              .base = format::make_ref(placed.first_child_unit, false),
                              .present = static_cast<std::uint8_t>((1U << child_count) - 1)};

        std::size_t units_from_base = 0;
        for (std::size_t slot = 0; slot < child_count; ++slot) {
            const std::size_t child = children.nodes()[slot];
            const format::Ref relative = format::make_ref(units_from_base, nodes_[child].is_leaf());
            assert(relative <= std::numeric_limits<std::uint8_t>::max());
            node.children[slot] = static_cast<std::uint8_t>(relative);
            set_child_box(node, slot, nodes_[child].bounds);
            units_from_base += units_of(child);
        }
        std::memcpy(to, &node, sizeof node);
    }

    std::span<const BinaryNode> nodes_;
    WidePlan plan_;
    std::vector<Placed> placed_; ///< In tree order.
    std::size_t end_unit_ = 0;
};

} // namespace

BakedTree build_tree(std::vector<Item> items, const LeafEncoder& encoder, unsigned threads,
                     const LeafFinisher& finish) {
    if (items.empty()) return {};

    const std::vector<BinaryNode> nodes = build_binary_tree(items, encoder, threads);
    const BinaryNode& root = nodes.back();
    const TreeLayout layout(nodes);

    BakedTree tree{.bytes = layout.write(items, encoder, threads),
                   .root = format::make_ref(0, root.is_leaf()),
                   .bounds = root.bounds};
    for (const Item& item : items)
        tree.item_count += item.weight();

    if (finish) layout.finish_leaves(tree.bytes, items, finish);
    return tree;
}

} // namespace levelcook
