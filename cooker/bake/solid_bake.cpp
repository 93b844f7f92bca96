#include "cooker/bake/solid_bake.hpp"

#include "cooker/bake/baker.hpp"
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

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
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
    Primitive primitive{.positions = soup.vertices};
    for (const auto& triangle : soup.triangles)
        primitive.indices.insert(primitive.indices.end(), triangle.begin(), triangle.end());
    const ModelMesh mesh{{std::move(primitive)}};
    const PlacedMesh placed{&mesh, transform};
    return build_soup({&placed, 1}).soup;
}

class SolidBaker {
public:
    SolidBaker(const Assembly& assembly, Baker& baker, PackDraft& draft)
        : assembly_(assembly), baker_(baker), draft_(draft) {}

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
        if (!soups.empty()) draft_.info[0].level_tree = add_tree(baker_.triangle_tree(soups));
    }

    void add_assets(std::span<const AssembledAsset* const> assets) {
        assert(assets.size() == assembly_.assets.size());
        std::vector<std::vector<const AssembledInstance*>> instances_of(assets.size());
        for (const bool drawn : {true, false}) { // the drawn ones come first
            for (const AssembledInstance& instance : assembly_.instances)
                if (instance.drawn == drawn) instances_of[instance.asset].push_back(&instance);
        }

        draft_.instances.reserve(assembly_.instances.size());
        for (const AssembledAsset* asset : assets) {
            const auto index = static_cast<std::size_t>(asset - assembly_.assets.data());
            add_asset(*asset, instances_of[index]);
        }
        if (!placements_.empty())
            draft_.info[0].instance_tree = add_tree(baker_.instance_tree(placements_));
    }

private:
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

    std::uint32_t add_prop_tree(const Soup& soup) {
        if (soup.triangles.empty()) return format::kNone;
        return add_tree(baker_.triangle_tree({&soup}));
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
        draft_.instances.push_back(record);
        draft_.transforms.push_back(instance.transform.as<float>());
    }

    void give_tree(const AssembledAsset& asset, const AssembledInstance& instance,
                   format::InstanceRecord& record) {
        Transform tree_to_world = instance.transform.as<float>();
        if (can_be_instanced(tree_to_world)) {
            if (!shared_tree_) shared_tree_ = add_prop_tree(asset.collision);
            record.tree = *shared_tree_;
        } else { // it is squashed flat
            record.tree = add_prop_tree(in_world_space(asset.collision, instance.transform));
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

void bake_solids(const Assembly& assembly, std::span<const AssembledAsset* const> assets,
                 Baker& baker, PackDraft& draft) {
    SolidBaker solid_baker(assembly, baker, draft);
    solid_baker.add_colliders();
    solid_baker.add_assets(assets);
}

} // namespace levelcook
