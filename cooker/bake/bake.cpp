#include "cooker/bake/bake.hpp"

#include "cooker/bake/render_bake.hpp"
#include "cooker/bake/trees/collision_trees.hpp"

#include <numeric>

namespace levelcook {

using namespace levelpack;

namespace {

template <class List> std::uint32_t size_of(const List& list) {
    return static_cast<std::uint32_t>(list.size());
}

// For an instance that is squashed flat.
Soup in_world_space(const Soup& soup, const Matrix& transform) {
    ModelMesh mesh{{{.positions = soup.vertices}}};
    for (const auto& triangle : soup.triangles)
        mesh.primitives[0].indices.insert(mesh.primitives[0].indices.end(), triangle.begin(),
                                          triangle.end());
    const PlacedMesh placed{&mesh, transform};
    return build_soup({&placed, 1}).soup;
}

class Baker {
public:
    Baker(const Assembly& assembly, const BakeOptions& options)
        : assembly_(assembly), options_(options) {}

    std::string run() {
        draft_.header.kind = assembly_.kind;
        draft_.header.up = assembly_.up;
        draft_.header.handedness = assembly_.handedness;
        const bool has_spawn = !assembly_.spawns.empty() && assembly_.spawns[0].takes_player();
        draft_.info.push_back(
            {.flags = (assembly_.placeholder ? format::InfoRecord::kPlaceholder : 0) |
                      (has_spawn ? format::InfoRecord::kHasSpawn : 0),
             .metadata = draft_.add_value(assembly_.metadata),
             .player = assembly_.play.player});
        add_nodes();
        add_markers();
        add_colliders();
        const std::vector<const AssembledAsset*> assets = add_assets();
        draft_.info[0].instance_tree = add_tree(
            [&] { return build_instance_tree(placements_, options_.threads); }, placements_);
        if (options_.render) bake_rendering(assembly_, assets, options_, draft_);
        return draft_.to_bytes();
    }

    BakeCounts counts;

private:
    void add_nodes() {
        draft_.nodes.reserve(assembly_.nodes.size());
        for (const AssembledNode& node : assembly_.nodes)
            draft_.nodes.push_back({draft_.add_text(node.name), draft_.add_text(node.type),
                                    draft_.add_text(node.model_path),
                                    draft_.add_text(node.material_path), node.parent,
                                    draft_.add_value(node.properties), node.rotation, node.euler,
                                    node.scale, node.transform.as<float>()});
        std::vector<std::pair<std::string_view, std::uint32_t>> names;
        names.reserve(assembly_.nodes.size());
        for (const format::NodeRecord& node : draft_.nodes)
            names.emplace_back(
                std::string_view(draft_.strings.data() + node.name.offset, node.name.size),
                size_of(names));
        std::stable_sort(
            names.begin(),
            names.end()); // a merge sort, which is quick on names that are nearly in order
        for (const auto& [name, index] : names)
            draft_.node_order.push_back(index);
    }

    void add_markers() {
        for (const AssembledSpawn& s : assembly_.spawns)
            draft_.spawns.push_back({draft_.add_text(s.name), draft_.add_text(s.tag), s.node,
                                     s.priority, s.enabled ? 1U : 0U, s.position, s.rotation,
                                     s.position + s.offset});
        for (const AssembledZone& zone : assembly_.zones)
            draft_.zones.push_back({draft_.add_text(zone.name), zone.node,
                                    static_cast<std::uint32_t>(zone.shape),
                                    zone.transform.as<float>()});
        for (const Camera& c : assembly_.cameras)
            draft_.cameras.push_back(
                {c.node, c.fov, c.near_plane, c.far_plane, c.is_main ? 1U : 0U});
        for (const Light& l : assembly_.lights)
            draft_.lights.push_back({l.node, static_cast<std::uint32_t>(l.kind), l.color,
                                     l.intensity, l.range, l.spot_angle});
    }

    template <class Build, class Input>
    std::uint32_t add_tree(Build build, const std::vector<Input>& input) {
        if (input.empty()) return format::kNone;
        bool built = false;
        const auto make = [&] {
            built = true;
            return build();
        };
        const BakedTree tree =
            options_.store != nullptr
                ? options_.store->remember(options_.store->key("tree", input), make)
                : make();
        ++(built ? counts.trees_built : counts.trees_reused);
        // Room for the small trees that follow, so that a large one is not moved again.
        if (draft_.tree_data.empty())
            draft_.tree_data.reserve(tree.bytes.size() + 512 * assembly_.instances.size() +
                                     (1U << 20));
        draft_.trees.push_back(
            {PackDraft::add_bytes(draft_.tree_data, tree.bytes, format::kSectionAlignment),
             tree.root, tree.item_count, tree.bounds});
        return size_of(draft_.trees) - 1;
    }

    std::uint32_t add_triangle_tree(std::vector<const Soup*> soups) {
        std::erase_if(soups, [](const Soup* soup) { return soup->triangles.empty(); });
        return add_tree([&] { return build_triangle_tree(soups, options_.threads); }, soups);
    }

    void add_colliders() {
        std::vector<const Soup*> soups;
        for (const AssembledCollider& c : assembly_.colliders) {
            soups.push_back(&c.soup);
            draft_.colliders.push_back({draft_.add_text(c.name), draft_.add_text(c.surface), c.mask,
                                        size_of(c.soup.triangles), c.soup.bounds});
        }
        draft_.info[0].level_tree = add_triangle_tree(soups);
    }

    std::vector<const AssembledAsset*> add_assets() {
        std::vector<const AssembledAsset*> sorted(assembly_.assets.size());
        std::iota(sorted.begin(), sorted.end(), assembly_.assets.data());
        std::ranges::stable_sort(sorted, {}, &AssembledAsset::name);
        std::vector<std::vector<const AssembledInstance*>> of_asset(sorted.size());
        for (const bool drawn : {true, false})
            for (const AssembledInstance& instance : assembly_.instances)
                if (instance.drawn == drawn) of_asset[instance.asset].push_back(&instance);
        draft_.instances.reserve(assembly_.instances.size());
        for (const AssembledAsset* asset : sorted)
            add_asset(*asset, of_asset[static_cast<std::size_t>(asset - assembly_.assets.data())]);
        return sorted;
    }

    void add_asset(const AssembledAsset& asset,
                   std::span<const AssembledInstance* const> instances) {
        format::AssetRecord record{.name = draft_.add_text(asset.name),
                                   .instances = {size_of(draft_.instances), size_of(instances)},
                                   .collision_triangles = size_of(asset.collision.triangles),
                                   .flags =
                                       asset.placeholder ? format::AssetRecord::kPlaceholder : 0,
                                   .bounds = asset.bounds};
        std::optional<std::uint32_t> shared_tree;
        for (const AssembledInstance* instance : instances) {
            const Transform transform = instance->transform.as<float>();
            format::InstanceRecord placed{draft_.add_text(instance->name),
                                          draft_.add_text(instance->surface),
                                          instance->mask,
                                          size_of(draft_.assets),
                                          instance->node,
                                          format::kNone,
                                          instance->rotation,
                                          instance->scale,
                                          instance->drawn ? format::InstanceRecord::kDrawn : 0};
            const bool shares = can_be_instanced(transform);
            if (instance->collides && shares) {
                if (!shared_tree) shared_tree = add_triangle_tree({&asset.collision});
                placed.tree = *shared_tree;
            } else if (instance->collides) {
                const Soup own = in_world_space(asset.collision, instance->transform);
                placed.tree = add_triangle_tree({&own});
                placed.flags |= format::InstanceRecord::kTreeInWorldSpace;
            }
            if (placed.tree != format::kNone)
                placements_.push_back({size_of(draft_.instances), placed.tree,
                                       shares ? transform : Transform{},
                                       draft_.trees[placed.tree].bounds});
            record.drawn_instances += instance->drawn ? 1 : 0;
            draft_.instances.push_back(placed);
            draft_.transforms.push_back(transform);
        }
        draft_.assets.push_back(record);
    }

    const Assembly& assembly_;
    const BakeOptions& options_;
    PackDraft draft_;
    std::vector<TreePlacement> placements_;
};

} // namespace

std::string bake(const Assembly& assembly, const BakeOptions& options, BakeCounts* counts) {
    Baker baker(assembly, options);
    std::string bytes = baker.run();
    if (counts != nullptr) *counts = baker.counts;
    return bytes;
}

} // namespace levelcook
