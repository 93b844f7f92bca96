#include "cooker/bake/trees/collision_trees.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/tree.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// In seam tolerances. An instance's box is grown by one for its seams, and one for the rounding of
/// the box itself.
constexpr float kInstanceBoxMargin = 2;
/// The most that a matrix's stretch times its inverse's may be. Rounding errors grow by this factor
/// in the instance's space, where a float has only seven digits to lose.
constexpr double kMostDistortion = 1e5;
/// The most that a matrix or its inverse may stretch by, so that the kernels' products of such
/// numbers stay within a float's range.
constexpr double kMostStretch = 1e9;

/// The largest number that goes into placing the tree, in metres.
float magnitude_of_placement(const TreePlacement& placement) {
    const Vec3 low = absolute(placement.local_bounds.min);
    const Vec3 high = absolute(placement.local_bounds.max);
    const Vec3 local_reach{std::max(low.x, high.x), std::max(low.y, high.y),
                           std::max(low.z, high.z)};
    const Vec3 reach = transformed_extents(placement.transform, local_reach);
    return largest(absolute(placement.transform.origin) + reach);
}

/// The most that a coordinate of a direction can grow by.
double stretch_of(const Matrix& matrix) { return largest(transformed_extents(matrix, splat(1.0))); }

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
        const Matrix to_world = placement.transform.as<double>();
        const format::InstanceLeaf leaf{.to_local = inverse(to_world).as<float>(),
                                        .tree = placement.tree,
                                        .instance = placement.instance,
                                        .magnitude = magnitude_of_placement(placement),
                                        .mirrored = to_world.determinant() < 0 ? 1U : 0U,
                                        .to_world = placement.transform};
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

        const Bounds box = transformed(placement.transform.as<double>(), placement.local_bounds);
        const float margin =
            kInstanceBoxMargin * format::kSeamTolerance * magnitude_of_placement(placement);
        items.push_back(Item::single(grown(box, margin), index, kOnlyGroup));
    }
    return build_tree(std::move(items), InstanceLeafEncoder(placements), threads);
}

bool can_be_instanced(const Transform& transform) {
    const Matrix forward = transform.as<double>();
    const Matrix back = inverse(forward);
    if (!is_finite(back)) return false;

    const double stretch = stretch_of(forward);
    const double stretch_back = stretch_of(back);
    const bool keeps_precision = stretch * stretch_back < kMostDistortion;
    const bool stays_in_range = stretch < kMostStretch && stretch_back < kMostStretch;
    return keeps_precision && stays_in_range;
}

} // namespace levelcook
