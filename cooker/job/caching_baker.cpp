#include "cooker/job/caching_baker.hpp"

#include "cooker/bake/baker.hpp"
#include "cooker/bake/mesh_bake.hpp"
#include "cooker/bake/trees/collision_trees.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/job/archived.hpp"
#include "validator/base/soup.hpp"
#include "validator/import/model.hpp"

namespace levelcook {
namespace {

/// Triangles. A smaller mesh is baked faster than it is read back from the cache.
constexpr std::size_t kSmallestCachedMesh = 2000;

} // namespace

template <class Input, class Build> BakedTree CachingBaker::tree(const Input& input, Build build) {
    bool was_built = false;
    const auto build_and_note = [&] {
        was_built = true;
        return build();
    };
    BakedTree result = store_ == nullptr
                           ? build_and_note()
                           : store_->remember(Store::key("tree", input), build_and_note);
    ++(was_built ? trees_built_ : trees_reused_);
    return result;
}

BakedTree CachingBaker::triangle_tree(const std::vector<const Soup*>& soups) {
    return tree(soups, [&] { return Baker::triangle_tree(soups); });
}

BakedTree CachingBaker::instance_tree(const std::vector<TreePlacement>& placements) {
    return tree(placements, [&] { return Baker::instance_tree(placements); });
}

BakedMesh CachingBaker::mesh(const Primitive& primitive, const LodPlan& lods) const {
    const auto build = [&] { return Baker::mesh(primitive, lods); };
    const bool is_small = primitive.indices.size() < 3 * kSmallestCachedMesh;
    if (store_ == nullptr || is_small) return build();
    return store_->remember(Store::key("mesh", primitive, lods), build);
}

} // namespace levelcook
