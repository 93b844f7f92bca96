#include "runtime-loader/src/collision/box_tree.hpp"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <span>
#include <utility>

namespace levelpack::detail {
namespace {

using format::kNone;
using format::kWidth;

/// Metres by which a piece's box is grown, so that most of its moves change nothing here.
constexpr float kRoomToMove = 0.25F;
/// The fewest children that a split leaves in a node.
constexpr std::size_t kSmallestHalf = 3;

bool encloses(const Bounds& outer, const Bounds& inner) {
    return outer.contains(inner.min) && outer.contains(inner.max);
}

Bounds joined(Bounds a, const Bounds& b) {
    a.add(b);
    return a;
}

/// Half its surface, to which the chance that a ray meets it is proportional.
double exposure_of(const Bounds& box) {
    const Vec3d size = box.max.as<double>() - box.min.as<double>();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

struct BoxedChild {
    BoxTree::Child child;
    Bounds box;
};

double exposure_of(std::span<const BoxedChild> children) {
    Bounds all;
    for (const BoxedChild& each : children)
        all.add(each.box);
    return exposure_of(all);
}

using Overflow = std::array<BoxedChild, kWidth + 1>;

/// Orders them so that the first few make one good node and the rest another. Returns how few.
std::size_t sort_into_halves(Overflow& children) {
    Overflow sorted = children;
    std::size_t best_count = kSmallestHalf;
    double least_cost = INFINITY;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::ranges::sort(sorted, {},
                          [&](const BoxedChild& each) { return each.box.center()[axis]; });
        for (std::size_t count = kSmallestHalf; count + kSmallestHalf <= sorted.size(); ++count) {
            const double cost = exposure_of(std::span(sorted).first(count)) +
                                exposure_of(std::span(sorted).subspan(count));
            if (cost >= least_cost) continue;
            least_cost = cost;
            best_count = count;
            children = sorted;
        }
    }
    return best_count;
}

} // namespace

void BoxTree::Node::set_box(unsigned slot, const Bounds& box) {
    for (unsigned axis = 0; axis < 3; ++axis) {
        planes[format::TreeNode::low_row(axis)][slot] = box.min[axis];
        planes[format::TreeNode::high_row(axis)][slot] = box.max[axis];
    }
}

Bounds BoxTree::Node::bounds() const {
    Bounds all;
    for (unsigned slot = 0; slot < count; ++slot)
        all.add(box(slot));
    return all;
}

void BoxTree::place(Piece& piece) {
    assert(is_finite(piece.bounds.size()));
    const Child child{.piece = &piece};
    const Bounds roomy = grown(piece.bounds, kRoomToMove);
    if (piece.node != kNone) {
        Node& leaf = nodes_[piece.node];
        const unsigned slot = slot_of(piece.node, child);
        if (encloses(leaf.box(slot), piece.bounds)) return;

        // Within the box of its leaf, it is still among its neighbours.
        const bool stays =
            leaf.parent == kNone ||
            encloses(nodes_[leaf.parent].box(slot_of(leaf.parent, {.node = piece.node})), roomy);
        if (stays) {
            leaf.set_box(slot, roomy);
            return;
        }
        remove(piece);
    }

    if (empty()) root_ = new_node(0);
    insert(best_leaf(roomy), child, roomy);
}

void BoxTree::remove(Piece& piece) {
    if (piece.node == kNone) return;
    detach(std::exchange(piece.node, kNone), {.piece = &piece});

    while (!empty() && root().height > 0 && root().count == 1) {
        unused_.push_back(root_);
        root_ = root().children[0].node;
        nodes_[root_].parent = kNone;
    }
}

std::uint32_t BoxTree::new_node(std::uint32_t height) {
    if (unused_.empty()) {
        unused_.push_back(static_cast<std::uint32_t>(nodes_.size()));
        nodes_.emplace_back();
    }
    const std::uint32_t index = unused_.back();
    unused_.pop_back();
    nodes_[index] = {.height = height};
    return index;
}

unsigned BoxTree::slot_of(std::uint32_t index, Child child) const {
    const Node& at = nodes_[index];
    unsigned slot = 0;
    while (at.children[slot].piece != child.piece || at.children[slot].node != child.node)
        ++slot;
    assert(slot < at.count);
    return slot;
}

/// At each depth, the child that the box enlarges least; or of equals, the smallest.
std::uint32_t BoxTree::best_leaf(const Bounds& box) const {
    std::uint32_t index = root_;
    while (nodes_[index].height > 0) {
        const Node& at = nodes_[index];
        std::pair<double, double> least{INFINITY, INFINITY};
        index = at.children[0].node;
        for (unsigned slot = 0; slot < at.count; ++slot) {
            const double before = exposure_of(at.box(slot));
            const std::pair cost(exposure_of(joined(at.box(slot), box)) - before, before);
            if (cost >= least) continue;
            least = cost;
            index = at.children[slot].node;
        }
    }
    return index;
}

void BoxTree::attach(std::uint32_t index, Child child, const Bounds& box) {
    Node& at = nodes_[index];
    assert(at.count < kWidth);
    at.children[at.count] = child;
    at.set_box(at.count, box);
    ++at.count;
    (at.height == 0 ? child.piece->node : nodes_[child.node].parent) = index;
}

void BoxTree::insert(std::uint32_t index, Child child, const Bounds& box) {
    if (nodes_[index].count < kWidth) {
        attach(index, child, box);
        refit_above(index);
        return;
    }

    const std::uint32_t sibling = split(index, child, box);
    if (index == root_) {
        root_ = new_node(nodes_[index].height + 1);
        attach(root_, {.node = index}, nodes_[index].bounds());
    }
    refit_above(index);
    insert(nodes_[index].parent, {.node = sibling}, nodes_[sibling].bounds());
}

/// Shares a full node's children, and one more, with a new node that has no parent yet.
std::uint32_t BoxTree::split(std::uint32_t index, Child child, const Bounds& box) {
    Overflow all;
    for (unsigned slot = 0; slot < kWidth; ++slot)
        all[slot] = {nodes_[index].children[slot], nodes_[index].box(slot)};
    all.back() = {child, box};
    const std::size_t kept = sort_into_halves(all);

    const std::uint32_t sibling = new_node(nodes_[index].height);
    nodes_[index].count = 0;
    for (std::size_t i = 0; i < all.size(); ++i)
        attach(i < kept ? index : sibling, all[i].child, all[i].box);
    return sibling;
}

void BoxTree::detach(std::uint32_t index, Child child) {
    Node& at = nodes_[index];
    const unsigned slot = slot_of(index, child);
    --at.count;
    at.children[slot] = at.children[at.count];
    at.set_box(slot, at.box(at.count));
    if (at.count > 0) {
        refit_above(index);
        return;
    }

    unused_.push_back(index);
    if (index == root_) {
        root_ = kNone;
    } else {
        detach(at.parent, {.node = index});
    }
}

void BoxTree::refit_above(std::uint32_t index) {
    for (; nodes_[index].parent != kNone; index = nodes_[index].parent) {
        const std::uint32_t parent = nodes_[index].parent;
        const unsigned slot = slot_of(parent, {.node = index});
        const Bounds bounds = nodes_[index].bounds();
        if (nodes_[parent].box(slot) == bounds) return;
        nodes_[parent].set_box(slot, bounds);
    }
}

} // namespace levelpack::detail
