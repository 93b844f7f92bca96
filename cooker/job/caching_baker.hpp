#pragma once

#include "cooker/bake/baker.hpp"
#include "cooker/bake/mesh_bake.hpp"
#include "cooker/bake/trees/collision_trees.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "cooker/cache/store.hpp"
#include "validator/base/soup.hpp"
#include "validator/import/model.hpp"

#include <cstddef>
#include <vector>

namespace levelcook {

/// Looks in the store for each tree and large mesh before building it.
class CachingBaker final : public Baker {
public:
    /// Without a store, it only counts.
    CachingBaker(unsigned threads, const Store* store) : Baker(threads), store_(store) {}

    BakedTree triangle_tree(const std::vector<const Soup*>& soups) override;
    BakedTree instance_tree(const std::vector<TreePlacement>& placements) override;
    [[nodiscard]] BakedMesh mesh(const Primitive& primitive, const LodPlan& lods) const override;

    [[nodiscard]] std::size_t trees_built() const { return trees_built_; }
    [[nodiscard]] std::size_t trees_reused() const { return trees_reused_; }

private:
    template <class Input, class Build> BakedTree tree(const Input& input, Build build);

    const Store* store_;
    std::size_t trees_built_ = 0;
    std::size_t trees_reused_ = 0;
};

} // namespace levelcook
