#pragma once

// The single steps of a walk through one tree, nearest child first.

#include "runtime-loader/src/collision/kernel/bits.inl"
#include "runtime-loader/src/collision/kernel/ray_against_node.inl"

/// Children that are still to be visited, the nearest on top. It starts uninitialised, since a slot
/// is written before it is read.
struct Stack {
    /// The lowest slots are a floor that no limit is below, so that eight at a time can be compared
    /// with the limit.
    static constexpr std::size_t kFloor = format::kWidth;
    /// The highest top in a sound tree: at each depth, all children but one are waiting.
    static constexpr std::size_t kFull =
        kFloor + std::size_t{format::kMaxTreeDepth} * (format::kWidth - 1);
    /// With room for one more node's children, which are pushed before the top is checked again.
    static constexpr std::size_t kSlots = kFull + format::kWidth;

    std::array<float, kSlots> distances;
    std::array<format::Ref, kSlots> refs;
};

/// Asks for the memory of a node or a leaf. That cannot fault, so `ref` need not have been checked.
LEVELPACK_INLINE void prefetch_child(const TreeView& tree, format::Ref ref) {
    constexpr std::uintptr_t kCacheLine = 64; // bytes
    const auto block = reinterpret_cast<std::uintptr_t>(tree.data);
    const std::uintptr_t start = block + format::offset_of(ref);
    prefetch(start);
    prefetch(start + kCacheLine);

    // A leaf may take twice a node's room, and start in the middle of a line, so that its last
    // unit is in a fifth. For a node, the same lines are asked for again, which saves a branch.
    const std::uintptr_t extra = std::uintptr_t{ref & 1} * sizeof(format::TreeNode);
    const std::uintptr_t one_unit = extra / (sizeof(format::TreeNode) / format::kUnit);
    prefetch(start + extra);
    prefetch(start + extra + kCacheLine);
    prefetch(start + 2 * extra - one_unit);
}

/// A place in a walk.
struct Cursor {
    format::Ref ref = 0;
    std::size_t top = Stack::kFloor; ///< The first free slot of the stack.
    std::size_t steps_left = 0;

    Cursor() = default;

    LEVELPACK_INLINE Cursor(const TreeView& tree, Stack& stack)
        : ref(tree.root), steps_left(tree.step_budget()) {
        Lanes::all(-kUnlimited).store(stack.distances.data());
        stack.refs[Stack::kFloor - 1] = 0; // `pop_evenly` reads it at the end of the walk
    }

    /// Counts a step. False when the tree is damaged, and the node or leaf must not be read.
    LEVELPACK_INLINE bool arrive(const TreeView& tree) {
        if (!tree.holds(ref)) return false;
        --steps_left;
        return steps_left != 0 && top <= Stack::kFull;
    }

    /// Moves to the nearest waiting child that is within `limit`. False when the walk is over.
    LEVELPACK_INLINE bool pop(const Stack& stack, float limit) {
        while (top > Stack::kFloor) {
            --top;
            ref = stack.refs[top];
            if (stack.distances[top] <= limit) return true;
        }
        return false;
    }

    /// The same, with no branch that is hard to predict: it looks at eight slots at once.
    LEVELPACK_INLINE bool pop_evenly(const Stack& stack, float limit) {
        for (;; top -= format::kWidth) {
            const Lanes highest_eight = Lanes::load(&stack.distances[top - format::kWidth]);
            const unsigned within = at_most(highest_eight, Lanes::all(limit));
            if (within == 0 && top >= Stack::kFloor + format::kWidth) continue;

            // Drop the highest slot that is within the limit, and those above it. There is one, if
            // only of the floor: the `| 1` tells the compiler so, which saves it a test for zero.
            const auto up_to_highest = static_cast<std::size_t>(std::bit_width(within | 1));
            top -= format::kWidth + 1 - up_to_highest;
            ref = stack.refs[top];
            return top >= Stack::kFloor;
        }
    }

    LEVELPACK_INLINE void push_children(Stack& stack, const format::TreeNode& node,
                                        const Lanes& entry, unsigned hits) {
        assert(top <= Stack::kFull);
        store_far_to_near(node, entry, hits, &stack.distances[top], &stack.refs[top]);
        top += static_cast<std::size_t>(std::popcount(hits));
    }

    /// Moves from a node to the nearest child that the beam meets, and leaves the others waiting.
    /// False when it meets none. One or two are the usual case, and need no sorting.
    LEVELPACK_INLINE bool descend(const TreeView& tree, Stack& stack, const BoxTest& test,
                                  float limit) {
        const format::TreeNode& node = tree.node(ref);
        Lanes entry;
        const unsigned hits = test.hits(node, limit, entry);
        const unsigned others = without_first(hits);
        if (hits == 0) return false;

        const unsigned first = first_of(hits);
        ref = node.child(first);
        prefetch_child(tree, ref);
        if (others == 0) return true;

        const unsigned second = first_of(others);
        const format::Ref other = node.child(second);
        prefetch_child(tree, other);
        if (without_first(others) != 0) {
            push_children(stack, node, entry, hits);
            --top;
            ref = stack.refs[top];
            return true;
        }

        std::array<float, format::kWidth> distances; // filled on the next line
        entry.store(distances.data());

        // Swaps the two if the second is nearer, without a branch, which would be a coin toss.
        const bool second_is_nearer = distances[second] < distances[first];
        const format::Ref all_ones_to_swap = 0U - static_cast<unsigned>(second_is_nearer);
        const format::Ref change = (ref ^ other) & all_ones_to_swap;
        stack.distances[top] = std::max(distances[first], distances[second]);
        stack.refs[top] = other ^ change;
        ++top;
        ref ^= change;
        return true;
    }
};
