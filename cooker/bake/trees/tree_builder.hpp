#pragma once

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/tree.hpp"

#include <span>
#include <string>
#include <vector>

namespace levelcook {

struct BakedTree {
    std::string bytes; ///< Empty for no tree.
    levelpack::format::Ref root = 0;
    std::uint32_t item_count = 0;
    levelpack::Bounds bounds;
};

/// What a tree is built over: one instance, or one or two triangles.
struct alignas(16) Item {
    levelpack::Vec3 low;
    std::uint32_t index = 0;
    levelpack::Vec3 high;
    std::uint32_t tag = 0; ///< Twice its group, plus 1 for a pair. A leaf holds items of one group.

    [[nodiscard]] std::uint32_t group() const { return tag >> 1; }
    [[nodiscard]] std::uint32_t weight() const { return 1 + (tag & 1); }
};

class LeafEncoder {
public:
    /// The total weight that a leaf can hold.
    [[nodiscard]] virtual std::uint32_t capacity() const = 0;
    /// The leaf's size in bytes; 0 when the items, though few enough, do not fit. One item always
    /// fits.
    [[nodiscard]] virtual std::size_t measure(std::span<const Item> items) const = 0;
    /// `to` is zeroed. May be called from many threads.
    virtual void write(std::span<const Item> items, char* to) const = 0;

protected:
    ~LeafEncoder() = default;
};

/// The result does not depend on the number of threads. `leaf_offsets` gets where each leaf lies,
/// in tree order.
BakedTree build_tree(std::vector<Item> items, const LeafEncoder& encoder, unsigned threads,
                     std::vector<std::size_t>* leaf_offsets = nullptr);

} // namespace levelcook
