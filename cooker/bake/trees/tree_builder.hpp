#pragma once

// Builds a collision tree over any items, in three steps: binary_tree.hpp splits them in two until
// they fit in leaves, wide_plan.hpp picks which of those nodes to keep, and this lays them out.

#include "runtime-loader/format/tree.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace levelcook {

struct BakedTree {
    /// From `first_triangle` to the next run's, a soup's triangles are of one of its pieces.
    struct Run {
        std::uint32_t soup = 0;
        std::uint32_t first_triangle = 0; ///< As the tree numbers them.
        std::uint32_t piece = 0;
    };

    std::string bytes; ///< Empty for no tree.
    levelpack::format::Ref root = 0;
    std::uint32_t item_count = 0; ///< Triangles, or instances.
    levelpack::Bounds bounds;
    std::vector<Run> runs{}; ///< In order, and only of the soups that have runs.
};

/// What a tree is built over: one instance, or one or two triangles. A number follows each corner,
/// so that a corner can be loaded as a whole register.
struct alignas(16) Item {
    levelpack::Vec3 low;
    std::uint32_t index = 0; ///< Of the instance, or of the first triangle.
    levelpack::Vec3 high;
    std::uint32_t tag = 0; ///< Twice its group, plus 1 for a pair.

    static Item single(const levelpack::Bounds& box, std::uint32_t index, std::uint32_t group) {
        return {.low = box.min, .index = index, .high = box.max, .tag = group * 2};
    }

    static Item pair(const levelpack::Bounds& box, std::uint32_t index, std::uint32_t group) {
        return {.low = box.min, .index = index, .high = box.max, .tag = group * 2 + 1};
    }

    /// A leaf holds items of one group.
    [[nodiscard]] std::uint32_t group() const { return tag >> 1; }
    /// How many triangles or instances it stands for.
    [[nodiscard]] std::uint32_t weight() const { return 1 + (tag & 1); }
};

/// Turns items into the bytes of a leaf. It is called from many threads at once.
class LeafEncoder {
public:
    /// The total weight that a leaf can hold.
    [[nodiscard]] virtual std::uint32_t capacity() const = 0;
    /// The leaf's size in bytes; 0 when the items, though few enough, do not fit. One item always
    /// fits.
    [[nodiscard]] virtual std::size_t measure(std::span<const Item> items) const = 0;
    /// `to` is zeroed, and has the room that `measure` asked for.
    virtual void write(std::span<const Item> items, char* to) const = 0;

protected:
    ~LeafEncoder() = default;
};

/// Is shown each leaf once it is written, in tree order: its bytes, and what it was made of.
using LeafFinisher = std::function<void(char* leaf, std::span<const Item> items)>;

/// The result does not depend on the number of threads.
BakedTree build_tree(std::vector<Item> items, const LeafEncoder& encoder, unsigned threads,
                     const LeafFinisher& finish = {});

} // namespace levelcook
