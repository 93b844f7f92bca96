#pragma once

#include "cooker/bake/mesh_bake.hpp"
#include "cooker/bake/trees/collision_trees.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "validator/base/soup.hpp"
#include "validator/import/model.hpp"

#include <span>
#include <vector>

namespace levelcook {

/// Makes the costly parts of a pack. Each depends on its arguments alone, so a subclass may keep
/// them from one cook to the next.
class Baker {
public:
    explicit Baker(unsigned threads = 1) : threads_(threads) {}
    virtual ~Baker() = default;

    [[nodiscard]] unsigned threads() const { return threads_; }

    virtual BakedTree triangle_tree(const std::vector<const Soup*>& soups) {
        return build_triangle_tree(soups, threads_);
    }

    virtual BakedTree instance_tree(const std::vector<TreePlacement>& placements) {
        return build_instance_tree(placements, threads_);
    }

    /// Called from many threads at once.
    [[nodiscard]] virtual BakedMesh mesh(const Primitive& primitive, const LodPlan& lods) const {
        return bake_mesh(primitive, lods);
    }

private:
    unsigned threads_;
};

} // namespace levelcook
