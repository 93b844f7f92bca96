// What is known of single triangles: the node that each came from, and its material's surface.

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/pack/binary_search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace levelpack {
namespace {

/// The run of that owner which holds the triangle, or null.
template <class Run>
const Run* find_run(detail::View<Run> runs, std::uint32_t Run::* owner_of, std::uint32_t owner,
                    std::uint32_t triangle) {
    const std::size_t after = detail::first_not(0, runs.size(), [&](std::size_t i) {
        return std::pair(runs[i].*owner_of, runs[i].first_triangle) <= std::pair(owner, triangle);
    });
    if (after == 0 || runs[after - 1].*owner_of != owner) return nullptr;
    return &runs[after - 1];
}

} // namespace

std::string_view detail::surface_of_material(const PackData& pack, std::uint32_t tree,
                                             std::uint32_t triangle) noexcept {
    const auto* run = find_run(pack.prop_surfaces, &format::SurfaceRunRecord::tree, tree, triangle);
    return run != nullptr ? pack.text(run->surface) : std::string_view();
}

std::int32_t Pack::node_of(ObjectId object, std::uint32_t triangle) const noexcept {
    // As an unsigned number, -1 is past the end too.
    const auto collider = static_cast<std::uint32_t>(object.collider);
    if (collider >= data_->colliders.size())
        return instances()[static_cast<std::uint32_t>(object.instance)].node;

    const auto* run =
        find_run(data_->collider_nodes, &format::NodeRunRecord::collider, collider, triangle);
    if (run != nullptr) return data_->link(run->node, data_->nodes.size());
    return find_node(data_->text(data_->colliders[collider].name)).value_or(Node{}).index;
}

std::int32_t Pack::asset_node_of(ObjectId object, std::uint32_t triangle) const noexcept {
    const auto index = static_cast<std::uint32_t>(object.instance);
    if (index >= data_->instances.size()) return -1;

    const format::InstanceRecord& instance = data_->instances[index];
    const auto* run = find_run(data_->asset_tree_nodes, &format::AssetNodeRunRecord::tree,
                               instance.tree, triangle);
    if (run == nullptr) return -1;
    return data_->link(run->node, detail::nodes_of_asset(*data_, instance.asset).count);
}

} // namespace levelpack
