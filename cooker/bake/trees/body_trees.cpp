#include "cooker/bake/trees/collision_trees.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "runtime-loader/format/tree.hpp"

#include <levelpack/math.hpp>

#include <cassert>
#include <cstring>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

template <class Record> Record record_in(std::string_view bytes, std::size_t offset) {
    assert(offset + sizeof(Record) <= bytes.size());
    Record record;
    std::memcpy(static_cast<void*>(&record), bytes.data() + offset, sizeof record);
    return record;
}

/// An item's index is a leaf's `Ref` in the level's tree.
class LeafCopier final : public LeafEncoder {
public:
    explicit LeafCopier(std::string_view level) : level_(level) {}

    [[nodiscard]] std::uint32_t capacity() const override { return 1; }

    [[nodiscard]] std::size_t measure(std::span<const Item> items) const override {
        const auto header =
            record_in<format::LeafHeader>(level_, format::offset_of(items[0].index));
        return format::leaf_bytes(header.vertex_count, header.triangle_count);
    }

    void write(std::span<const Item> items, char* to) const override {
        std::memcpy(to, level_.data() + format::offset_of(items[0].index), measure(items));
    }

private:
    std::string_view level_;
};

Bounds bounds_of_leaf(std::string_view tree, format::Ref leaf, std::size_t vertex_count) {
    const std::size_t rows = format::offset_of(leaf) + sizeof(format::LeafHeader);
    Bounds bounds;
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        Vec3 position;
        for (std::size_t axis = 0; axis < 3; ++axis)
            position[axis] =
                record_in<float>(tree, rows + (axis * vertex_count + vertex) * sizeof(float));
        bounds.add(position);
    }
    return bounds;
}

} // namespace

std::vector<BakedTree> build_body_trees(const BakedTree& level,
                                        std::span<const int> body_of_collider,
                                        std::size_t body_count) {
    std::vector<BakedTree> trees(body_count);
    if (level.bytes.empty() || body_count == 0) return trees;

    std::vector<std::vector<Item>> leaves(body_count);
    std::vector<std::uint32_t> triangles(body_count);
    for (std::vector<format::Ref> waiting{level.root}; !waiting.empty();) {
        const format::Ref ref = waiting.back();
        waiting.pop_back();
        if (!format::is_leaf(ref)) {
            const auto node = record_in<format::TreeNode>(level.bytes, format::offset_of(ref));
            for (unsigned slot = 0; slot < format::kWidth; ++slot)
                if (node.has_child(slot)) waiting.push_back(node.child(slot));
            continue;
        }

        const auto header = record_in<format::LeafHeader>(level.bytes, format::offset_of(ref));
        if (body_of_collider[header.collider] < 0) continue;
        const auto body = static_cast<std::size_t>(body_of_collider[header.collider]);
        leaves[body].push_back(
            Item::single(bounds_of_leaf(level.bytes, ref, header.vertex_count), ref, 0));
        triangles[body] += header.triangle_count;
    }

    for (std::size_t body = 0; body < body_count; ++body) {
        trees[body] = build_tree(std::move(leaves[body]), LeafCopier(level.bytes), /*threads=*/1);
        trees[body].item_count = triangles[body];
    }
    return trees;
}

} // namespace levelcook
