#include "cooker/bake/solid_bake.hpp"

#include "cooker/bake/baker.hpp"
#include "cooker/bake/node_bake.hpp"
#include "cooker/bake/pack_draft.hpp"
#include "cooker/bake/trees/collision_trees.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/base/soup.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/build_soup.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

// Bytes kept free behind the first tree, which may be huge, so that the small ones that follow do
// not make it move.
constexpr std::size_t kRoomForPropTrees = std::size_t{1} << 20;
constexpr std::size_t kRoomForEachInstance = 512;

Soup in_world_space(const Soup& soup, const Matrix& transform) {
    ModelMesh mesh; // with a primitive for each piece
    for (std::size_t triangle = 0; triangle < soup.triangles.size(); ++triangle) {
        const std::size_t piece = soup.piece_of(triangle);
        if (piece >= mesh.primitives.size())
            mesh.primitives.resize(piece + 1, {.positions = soup.vertices});
        for (const std::uint32_t vertex : soup.triangles[triangle])
            mesh.primitives[piece].indices.push_back(vertex);
    }

    std::vector<PlacedMesh> pieces;
    pieces.reserve(mesh.primitives.size());
    for (const Primitive& primitive : mesh.primitives)
        pieces.push_back({&mesh, transform, size_of(pieces), &primitive});
    return build_soup(pieces).soup;
}

class SolidBaker {
public:
    SolidBaker(const Assembly& assembly, Baker& baker, PackDraft& draft)
        : assembly_(assembly), baker_(baker), draft_(draft) {}

    BakedSolids result;

    void add_colliders() {
        std::vector<const Soup*> soups;
        for (const AssembledCollider& collider : assembly_.colliders) {
            // A leaf names its collider by its place in this list.
            assert(!collider.soup.triangles.empty());
            soups.push_back(&collider.soup);
            draft_.colliders.push_back({.name = draft_.add_text(collider.name),
                                        .surface = draft_.add_text(collider.surface),
                                        .mask = collider.mask,
                                        .triangle_count = size_of(collider.soup.triangles),
                                        .bounds = collider.soup.bounds});
        }
        const BakedTree tree = soups.empty() ? BakedTree{} : baker_.triangle_tree(soups);
        if (!soups.empty()) draft_.info[0].level_tree = add_tree(tree);
        add_node_runs(tree);

        std::vector<int> bodies;
        bodies.reserve(assembly_.colliders.size());
        for (const AssembledCollider& collider : assembly_.colliders)
            bodies.push_back(assembly_.body_of(collider.nodes.front()));
        result.body_trees = build_body_trees(tree, bodies, assembly_.bodies.size());
    }

    void add_assets(std::span<const AssembledAsset* const> assets) {
        assert(assets.size() == assembly_.assets.size());
        std::vector<std::vector<const AssembledInstance*>> instances_of(assets.size());
        for (const bool drawn : {true, false}) { // the drawn ones come first
            for (const AssembledInstance& instance : assembly_.instances)
                if (instance.drawn == drawn) instances_of[instance.asset].push_back(&instance);
        }

        draft_.instances.reserve(assembly_.instances.size());
        result.index_of_instance.resize(assembly_.instances.size());
        for (const AssembledAsset* asset : assets) {
            const auto index = static_cast<std::size_t>(asset - assembly_.assets.data());
            add_asset(*asset, instances_of[index]);
        }
        if (!placements_.empty())
            draft_.info[0].instance_tree = add_tree(baker_.instance_tree(placements_));
    }

private:
    /// Only where the first node of a collider's name is not the answer.
    void add_node_runs(const BakedTree& tree) {
        const auto name_of = [&](std::uint32_t node) {
            return std::string_view(assembly_.nodes[node].name);
        };
        auto run = tree.runs.begin();
        for (std::uint32_t index = 0; index < assembly_.colliders.size(); ++index) {
            const AssembledCollider& collider = assembly_.colliders[index];
            for (; run != tree.runs.end() && run->soup == index; ++run)
                draft_.collider_nodes.push_back(
                    {index, run->first_triangle, collider.nodes[run->piece]});
            if (!collider.soup.runs.empty()) continue;

            const auto first = std::ranges::lower_bound(
                draft_.node_order, std::string_view(collider.name), {}, name_of);
            const bool has_namesake =
                first != draft_.node_order.end() && name_of(*first) == collider.name;
            const int implied = has_namesake ? static_cast<int>(*first) : -1;
            if (implied != collider.nodes.front())
                draft_.collider_nodes.push_back({index, 0, collider.nodes.front()});
        }
    }

    std::uint32_t add_tree(const BakedTree& tree) {
        if (draft_.tree_data.empty()) {
            const std::size_t room =
                kRoomForPropTrees + kRoomForEachInstance * assembly_.instances.size();
            draft_.tree_data.reserve(tree.bytes.size() + room);
        }
        const std::uint32_t index = size_of(draft_.trees);
        draft_.trees.push_back(
            {.bytes = format::append_bytes(draft_.tree_data, tree.bytes, format::kSectionAlignment),
             .root = tree.root,
             .item_count = tree.item_count,
             .bounds = tree.bounds});
        return index;
    }

    std::uint32_t add_prop_tree(const AssembledAsset& asset, const Soup& soup) {
        if (soup.triangles.empty()) return format::kNone;
        const BakedTree tree = baker_.triangle_tree({&soup});
        const std::uint32_t index = add_tree(tree);

        // Each run is written only where it differs from the one before, or from having none.
        std::string_view surface;
        int node = -1;
        for (const BakedTree::Run& run : tree.runs) {
            const AssembledAsset::Piece& piece = asset.pieces[run.piece];
            if (std::exchange(surface, piece.surface) != piece.surface)
                draft_.prop_surfaces.push_back(
                    {index, run.first_triangle, draft_.add_text(surface)});
            if (std::exchange(node, piece.node) != piece.node)
                draft_.asset_tree_nodes.push_back({index, run.first_triangle, node});
        }
        return index;
    }

    /// A spawned copy is like the first instance that has the asset's own tree, unless this says
    /// otherwise.
    void add_asset_solid(const AssembledAsset& asset,
                         std::span<const AssembledInstance* const> instances) {
        const bool is_scene = assembly_.kind == PackKind::scene;
        const auto shares_tree = [](const AssembledInstance* instance) {
            return instance->collides && can_be_instanced(instance->transform.as<float>());
        };
        const auto model = std::ranges::find_if(instances, shares_tree);
        const bool is_implied =
            model != instances.end() &&
            (is_scene || ((*model)->surface == asset.surface && (*model)->mask == asset.mask));
        if (is_implied || asset.collision.triangles.empty()) return;

        if (!shared_tree_) shared_tree_ = add_prop_tree(asset, asset.collision);
        draft_.asset_solids.push_back(
            {size_of(draft_.assets), *shared_tree_, draft_.add_text(asset.surface), asset.mask});
    }

    void add_asset(const AssembledAsset& asset,
                   std::span<const AssembledInstance* const> instances) {
        format::AssetRecord record{.name = draft_.add_text(asset.name),
                                   .instances = {size_of(draft_.instances), size_of(instances)},
                                   .collision_triangles = size_of(asset.collision.triangles),
                                   .flags =
                                       asset.placeholder ? format::AssetRecord::kPlaceholder : 0,
                                   .bounds = asset.bounds};
        shared_tree_.reset();
        for (const AssembledInstance* instance : instances) {
            add_instance(asset, *instance);
            if (instance->drawn) ++record.drawn_instances;
        }
        add_asset_solid(asset, instances);
        for (const AssembledNode& node : asset.nodes)
            draft_.asset_nodes.push_back({size_of(draft_.assets), record_of(node, draft_)});
        draft_.assets.push_back(record);
    }

    void add_instance(const AssembledAsset& asset, const AssembledInstance& instance) {
        format::InstanceRecord record{.name = draft_.add_text(instance.name),
                                      .surface = draft_.add_text(instance.surface),
                                      .mask = instance.mask,
                                      .asset = size_of(draft_.assets),
                                      .node = instance.node,
                                      .rotation = instance.rotation,
                                      .scale = instance.scale,
                                      .flags = instance.drawn ? format::InstanceRecord::kDrawn : 0};
        if (instance.collides) give_tree(asset, instance, record);
        const auto assembled = static_cast<std::size_t>(&instance - assembly_.instances.data());
        result.index_of_instance[assembled] = size_of(draft_.instances);
        draft_.instances.push_back(record);
        draft_.transforms.push_back(instance.transform.as<float>());
    }

    void give_tree(const AssembledAsset& asset, const AssembledInstance& instance,
                   format::InstanceRecord& record) {
        Transform tree_to_world = instance.transform.as<float>();
        if (can_be_instanced(tree_to_world)) {
            if (!shared_tree_) shared_tree_ = add_prop_tree(asset, asset.collision);
            record.tree = *shared_tree_;
        } else { // it is squashed flat
            record.tree = add_prop_tree(asset, in_world_space(asset.collision, instance.transform));
            record.flags |= format::InstanceRecord::kTreeInWorldSpace;
            tree_to_world = {};
        }
        if (record.tree == format::kNone) return;
        placements_.push_back({.instance = size_of(draft_.instances),
                               .tree = record.tree,
                               .transform = tree_to_world,
                               .local_bounds = draft_.trees[record.tree].bounds});
    }

    const Assembly& assembly_;
    Baker& baker_;
    PackDraft& draft_;
    std::optional<std::uint32_t> shared_tree_; ///< Of the asset in hand, once an instance needs it.
    std::vector<TreePlacement> placements_;
};

} // namespace

BakedSolids bake_solids(const Assembly& assembly, std::span<const AssembledAsset* const> assets,
                        Baker& baker, PackDraft& draft) {
    SolidBaker solid_baker(assembly, baker, draft);
    solid_baker.add_colliders();
    solid_baker.add_assets(assets);
    return std::move(solid_baker.result);
}

} // namespace levelcook
