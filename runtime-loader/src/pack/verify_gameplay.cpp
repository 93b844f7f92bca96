#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/placement.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/gameplay.hpp>
#include <levelpack/pack.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace levelpack::detail {
namespace {

template <class Record, class Key> bool rises_strictly(View<Record> records, Key key_of) {
    const auto is_out_of_order = [&](const Record& a, const Record& b) {
        return !(key_of(a) < key_of(b));
    };
    return std::ranges::adjacent_find(records, is_out_of_order) == records.end();
}

bool track_is_sound(const Body& body) {
    float last_seconds = 0;
    for (const TrackKey& key : body.track) {
        const bool is_in_order = key.seconds >= last_seconds && std::isfinite(key.seconds);
        if (!is_in_order || !is_finite(key.position) || !is_finite(turning(key.turn))) return false;
        last_seconds = key.seconds;
    }
    return true;
}

/// False when one was taken already.
bool take_all(std::vector<bool>& taken, View<std::uint32_t> indices) {
    for (const std::uint32_t index : indices) {
        if (taken[index]) return false;
        taken[index] = true;
    }
    return true;
}

bool bodies_are_sound(const Pack& pack) {
    const PackData& data = Access::data(pack);
    std::vector<bool> colliders(data.colliders.size());
    std::vector<bool> instances(data.instances.size());
    std::vector<bool> zones(data.zones.size());
    std::size_t keys = 0; // counted, so that tracks which overlap cannot make this slow
    for (const Body& body : pack.bodies()) {
        keys += body.track.size();
        if (keys > data.track_keys.size() || !track_is_sound(body)) return false;
        if (!format::can_place(body.rest.as<double>())) return false;
        if (!take_all(colliders, body.colliders) || !take_all(instances, body.instances) ||
            !take_all(zones, body.zones))
            return false;
    }
    return true;
}

bool is_prop_tree(const PackData& pack, std::uint32_t tree) {
    const format::InfoRecord& info = pack.info[0];
    return tree < pack.trees.size() && tree != info.level_tree && tree != info.instance_tree;
}

bool asset_solids_are_sound(const PackData& pack) {
    for (const format::AssetSolidRecord& solid : pack.asset_solids) {
        (void)pack.text(solid.surface);
        if (solid.asset >= pack.assets.size() || !is_prop_tree(pack, solid.tree)) return false;
    }
    return rises_strictly(pack.asset_solids, [](const auto& solid) { return solid.asset; });
}

bool runs_are_sound(const PackData& pack) {
    for (const format::NodeRunRecord& run : pack.collider_nodes) {
        (void)pack.name_of_node(run.node);
        if (run.collider >= pack.colliders.size()) return false;
    }
    for (const format::SurfaceRunRecord& run : pack.prop_surfaces) {
        (void)pack.text(run.surface);
        if (!is_prop_tree(pack, run.tree)) return false;
    }

    const auto by_collider = [](const auto& run) {
        return std::pair(run.collider, run.first_triangle);
    };
    const auto by_tree = [](const auto& run) { return std::pair(run.tree, run.first_triangle); };
    return rises_strictly(pack.collider_nodes, by_collider) &&
           rises_strictly(pack.prop_surfaces, by_tree);
}

bool asset_nodes_are_sound(const Pack& pack) {
    const PackData& data = Access::data(pack);
    const auto records = data.asset_nodes;
    if (!std::ranges::is_sorted(records, {}, &format::AssetNodeRecord::asset)) return false;
    if (!records.empty() && records.back().asset >= data.assets.size()) return false;

    for (const Asset& asset : pack.assets()) {
        for (const Draw& draw : asset.draws)
            (void)data.link(draw.asset_node, asset.nodes.size());
    }

    std::vector<std::size_t> nodes_for_tree(data.trees.size());
    const auto note_user = [&](std::uint32_t tree, std::uint32_t asset) {
        if (tree < data.trees.size()) nodes_for_tree[tree] = nodes_of_asset(data, asset).count;
    };
    for (const format::InstanceRecord& instance : data.instances)
        note_user(instance.tree, instance.asset);
    for (const format::AssetSolidRecord& solid : data.asset_solids)
        note_user(solid.tree, solid.asset);

    for (const format::AssetNodeRunRecord& run : data.asset_tree_nodes) {
        if (!is_prop_tree(data, run.tree)) return false;
        const bool is_in_use = nodes_for_tree[run.tree] != 0 || !data.is_skipped(data.asset_solids);
        if (is_in_use) (void)data.link(run.node, nodes_for_tree[run.tree]);
    }
    return rises_strictly(data.asset_tree_nodes,
                          [](const auto& run) { return std::pair(run.tree, run.first_triangle); });
}

} // namespace

std::string_view find_gameplay_fault(const Pack& pack) {
    const PackData& data = Access::data(pack);
    if (data.player.size() > 1) return "section 'player' has more than one record";
    if (!bodies_are_sound(pack)) return "a body has a bad place or track, or another's parts";
    if (!rises_strictly(data.marks, [](const auto& mark) { return mark.node; }))
        return "section 'marks' is out of order";
    if (!asset_solids_are_sound(data)) return "section 'asset_solids' has a bad index or order";
    if (!runs_are_sound(data)) return "a run of triangles has a bad index or order";
    if (!asset_nodes_are_sound(pack)) return "a prop's own objects have a bad index or order";
    return {};
}

} // namespace levelpack::detail
