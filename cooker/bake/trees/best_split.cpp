#include "cooker/bake/trees/best_split.hpp"

#include "cooker/bake/trees/corner.hpp"
#include "cooker/bake/trees/tree_builder.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cassert>

namespace levelcook {

using namespace levelpack;

namespace {

// A small range gets fewer bins, since weighing them would take longer than filling them.
constexpr std::size_t kFewestBins = 4;
constexpr std::size_t kItemsForEachExtraBin = 4;
constexpr std::size_t kMostBins = 16;

/// A large range is binned from about this many of its items. More gives no better tree.
constexpr std::size_t kBinnedItems = 1024;
/// Metres. Centres that are no farther apart on an axis share one bin, since dividing by so little
/// could overflow.
constexpr float kLeastSpread = 1e-30F;
/// In bins. The last centre falls this far short of the last bin's end, so it rounds into that bin.
constexpr float kLastBinSlack = 0.01F;

/// The items in one bin, or on one side of a split.
struct ItemBin {
    CornerBox bounds;
    std::uint32_t weight = 0;

    void add(const ItemBin& other) {
        bounds.add(other.bounds.low, other.bounds.high);
        weight += other.weight;
    }

    /// A leaf costs the same to test however full it is, so the weight counts in whole leaves. A
    /// split with an empty side is none.
    [[nodiscard]] float cost(std::uint32_t leaf_capacity) const {
        if (weight == 0) return kUnlimited;
        const std::uint32_t leaves = (weight + leaf_capacity - 1) / leaf_capacity;
        return half_area(bounds.size()) * static_cast<float>(leaves);
    }
};

using BinsOfAxis = std::array<ItemBin, kMostBins>;

/// For each axis, the factor from doubled centres to bins.
Vec3 scale_to_bins(const CornerBox& centers, std::size_t bin_count) {
    const Vec3 spread = centers.size();
    const float reach = static_cast<float>(bin_count) - kLastBinSlack;
    Vec3 scale;
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (spread[axis] > kLeastSpread) scale[axis] = reach / spread[axis];
    return scale;
}

std::array<BinsOfAxis, 3> fill_bins(std::span<const Item> items, Corner start, Corner scale) {
    std::array<BinsOfAxis, 3> bins;

    // An odd stride is not zero, and does not keep step with the rows of a grid.
    const std::size_t stride = (items.size() / kBinnedItems) | 1;
    for (std::size_t i = 0; i < items.size(); i += stride) {
        const Corner low = Corner::load(items[i].low);
        const Corner high = Corner::load(items[i].high);
        const auto indices = ((low + high - start) * scale).truncated();

        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto index = static_cast<std::size_t>(indices[axis]);
            assert(index < kMostBins);
            ItemBin& bin = bins[axis][index];
            bin.bounds.add(low, high);
            bin.weight += items[i].weight();
        }
    }
    return bins;
}

/// For each bin but the first, the cost of a side that holds it and all after it.
std::array<float, kMostBins> right_side_costs(const BinsOfAxis& bins, std::size_t bin_count,
                                              std::uint32_t leaf_capacity) {
    std::array<float, kMostBins> costs{};
    ItemBin right;
    for (std::size_t bin = bin_count - 1; bin > 0; --bin) {
        right.add(bins[bin]);
        costs[bin] = right.cost(leaf_capacity);
    }
    return costs;
}

} // namespace

std::optional<ItemSplit> find_best_split(std::span<const Item> items, const CornerBox& centers,
                                         std::uint32_t leaf_capacity) {
    const std::size_t bin_count =
        std::min(kMostBins, kFewestBins + items.size() / kItemsForEachExtraBin);
    const Vec3 scale = scale_to_bins(centers, bin_count);
    const std::array<BinsOfAxis, 3> bins = fill_bins(items, centers.low, Corner::of(scale));

    float least_cost = kUnlimited;
    std::size_t best_axis = 0;
    std::size_t best_bin = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto right_costs = right_side_costs(bins[axis], bin_count, leaf_capacity);
        ItemBin left;
        for (std::size_t bin = 1; bin < bin_count; ++bin) {
            left.add(bins[axis][bin - 1]);
            const float cost = left.cost(leaf_capacity) + right_costs[bin];
            if (cost < least_cost) {
                least_cost = cost;
                best_axis = axis;
                best_bin = bin;
            }
        }
    }

    if (best_bin == 0) return std::nullopt;
    return ItemSplit{.axis = best_axis,
                     .start = centers.low.vector()[best_axis],
                     .scale = scale[best_axis],
                     .first_right_bin = static_cast<int>(best_bin)};
}

} // namespace levelcook
