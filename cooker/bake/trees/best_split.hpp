#pragma once

// Where to split a range of items in two, by the binned surface area heuristic (Wald, 2007).

#include "cooker/bake/trees/corner.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace levelcook {

/// Half the surface of a box, which stands for the chance that a ray meets it.
inline float half_area(levelpack::Vec3 size) {
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// A box in two registers. The default one is empty.
struct CornerBox {
    Corner low = Corner::of(levelpack::splat(levelpack::kUnlimited));
    Corner high = Corner::of(levelpack::splat(-levelpack::kUnlimited));

    void add(Corner from, Corner to) {
        low = lower(low, from);
        high = upper(high, to);
    }

    [[nodiscard]] levelpack::Vec3 size() const { return (high - low).vector(); }
};

/// A plane between two bins. Centres are kept doubled, as low + high, which saves halving each.
struct ItemSplit {
    std::size_t axis = 0;
    float start = 0; ///< The least doubled centre.
    float scale = 0; ///< From doubled centres to bins.
    int first_right_bin = 0;

    /// `Axis` is `axis`, as a constant for the loop that calls this.
    template <std::size_t Axis> [[nodiscard]] bool goes_left(const Item& item) const {
        const float bin = (item.low[Axis] + item.high[Axis] - start) * scale;
        return bin < static_cast<float>(first_right_bin);
    }
};

/// `centers` is around the items' doubled centres. Nothing when no plane has items on both sides.
std::optional<ItemSplit> find_best_split(std::span<const Item> items, const CornerBox& centers,
                                         std::uint32_t leaf_capacity);

} // namespace levelcook
