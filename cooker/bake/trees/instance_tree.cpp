#include "cooker/bake/trees/collision_trees.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "runtime-loader/format/placement.hpp"
#include "runtime-loader/format/tree.hpp"

#include <levelpack/math.hpp>

#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

class InstanceLeafEncoder final : public LeafEncoder {
public:
    explicit InstanceLeafEncoder(std::span<const TreePlacement> placements)
        : placements_(placements) {}

    [[nodiscard]] std::uint32_t capacity() const override { return 1; }

    [[nodiscard]] std::size_t measure(std::span<const Item> /*items*/) const override {
        return sizeof(format::InstanceLeaf);
    }

    void write(std::span<const Item> items, char* to) const override {
        assert(items.size() == 1);
        const TreePlacement& placement = placements_[items[0].index];
        format::InstanceLeaf leaf =
            format::placing_leaf(placement.transform, placement.local_bounds);
        leaf.tree = placement.tree;
        leaf.instance = placement.instance;
        std::memcpy(to, &leaf, sizeof leaf);
    }

private:
    std::span<const TreePlacement> placements_;
};

} // namespace

BakedTree build_instance_tree(std::span<const TreePlacement> placements, unsigned threads) {
    constexpr std::uint32_t kOnlyGroup = 0;
    std::vector<Item> items;
    items.reserve(placements.size());
    for (std::uint32_t index = 0; index < placements.size(); ++index) {
        const TreePlacement& placement = placements[index];
        assert(can_be_instanced(placement.transform));

        const Bounds box = format::placed_bounds(placement.transform, placement.local_bounds);
        items.push_back(Item::single(box, index, kOnlyGroup));
    }
    return build_tree(std::move(items), InstanceLeafEncoder(placements), threads);
}

bool can_be_instanced(const Transform& transform) {
    return format::can_place(transform.as<double>());
}

} // namespace levelcook
