#pragma once

// Builds a collision tree over any items, in three steps: binary_tree.hpp splits them in two until
// they fit in leaves, wide_plan.hpp picks which of those nodes to keep, and this lays them out.

#include "runtime-loader/format/tree.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace levelcook {

struct BakedTree {
    std::string bytes; ///< Empty for no tree.
    levelpack::format::Ref root = 0;
    std::uint32_t item_count = 0; ///< Triangles, or instances.
    levelpack::Bounds bounds;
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

/// The result does not depend on the number of threads. `leaf_offsets` gets where each leaf lies,
/// in bytes and in tree order.
BakedTree build_tree(std::vector<Item> items, const LeafEncoder& encoder, unsigned threads,
                     std::vector<std::size_t>* leaf_offsets = nullptr);

} // namespace levelcook
