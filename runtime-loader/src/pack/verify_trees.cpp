#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/tree_view.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

namespace levelpack::detail {
namespace {

using format::Ref;

// Visits each leaf once. False when a reference leaves the tree, is used twice or lies too deep.
template <class CheckLeaf> bool all_leaves_pass(const TreeView& tree, CheckLeaf check_leaf) {
    struct Pending {
        Ref ref;
        unsigned depth;
    };
    std::vector<bool> unit_was_seen(tree.last_offset / format::kUnit + 1);
    std::vector<Pending> pending{{tree.root, 0}};
    while (!pending.empty()) {
        const auto [ref, depth] = pending.back();
        pending.pop_back();
        if (!tree.holds(ref) || depth > format::kMaxTreeDepth) return false;
        const std::size_t unit = format::offset_of(ref) / format::kUnit;
        if (unit_was_seen[unit]) return false;
        unit_was_seen[unit] = true;

        if (format::is_leaf(ref)) {
            if (!check_leaf(tree.at(ref))) return false;
            continue;
        }
        const format::TreeNode& node = tree.node(ref);
        for (unsigned child = 0; child < format::kWidth; ++child) {
            if (node.has_child(child)) pending.push_back({node.child(child), depth + 1});
        }
    }
    return true;
}

bool corners_fit(const LeafView& leaf) {
    for (unsigned i = 0; i < leaf.header().triangle_count; ++i)
        if (std::ranges::max(leaf.corners(i)) >= leaf.header().vertex_count) return false;
    return true;
}

/// For each collider of the level's tree. A prop's tree counts as one collider.
std::vector<std::uint64_t> promised_triangles(const PackData& pack, std::uint32_t tree) {
    if (tree != pack.info[0].level_tree) return {pack.trees[tree].item_count};
    std::vector<std::uint64_t> counts;
    counts.reserve(pack.colliders.size());
    for (const format::ColliderRecord& collider : pack.colliders)
        counts.push_back(collider.triangle_count);
    return counts;
}

bool triangle_tree_is_sound(const PackData& pack, std::uint32_t index) {
    const TreeView tree = pack.tree(index);
    if (!tree) return false;

    const std::vector<std::uint64_t> promised = promised_triangles(pack, index);
    std::vector<std::uint64_t> counted(promised.size());
    const auto check_and_count = [&](const std::byte* at) {
        const LeafView leaf(at);
        const format::LeafHeader& header = leaf.header();
        if (!leaf.is_sound() || header.collider >= counted.size() || !corners_fit(leaf))
            return false;
        counted[header.collider] += header.triangle_count;
        const std::uint64_t end = std::uint64_t{header.first_triangle} + header.triangle_count;
        return end <= promised[header.collider];
    };
    return all_leaves_pass(tree, check_and_count) && counted == promised;
}

/// Its leaves must hold all the triangles of its colliders, and no others.
bool body_tree_is_sound(const PackData& pack, const format::BodyRecord& body) {
    const TreeView tree = pack.tree_of(body);
    std::map<std::uint32_t, std::int64_t> unmet; // triangles, by collider
    for (const std::uint32_t index :
         pack.slice(pack.body_parts, body.colliders.first, body.colliders.count)) {
        if (index >= pack.colliders.size()) return false;
        unmet[index] = pack.colliders[index].triangle_count;
    }

    const auto check_and_count = [&](const std::byte* at) {
        const LeafView leaf(at);
        const format::LeafHeader& header = leaf.header();
        if (!leaf.is_sound() || !unmet.contains(header.collider) || !corners_fit(leaf))
            return false;
        unmet[header.collider] -= header.triangle_count;
        const std::uint64_t end = std::uint64_t{header.first_triangle} + header.triangle_count;
        return end <= pack.colliders[header.collider].triangle_count;
    };
    if (tree && !all_leaves_pass(tree, check_and_count)) return false;
    return std::ranges::all_of(unmet, [](const auto& entry) { return entry.second == 0; });
}

bool body_trees_are_sound(const PackData& pack) {
    std::uint64_t previous_end = 0;
    for (const format::BodyRecord& body : pack.bodies) {
        const format::ByteRange bytes = body.tree.bytes;
        if (bytes.size != 0 && bytes.offset < previous_end) return false;
        if (bytes.size != 0) previous_end = bytes.offset + bytes.size;
        if (!body_tree_is_sound(pack, body)) return false;
    }
    return true;
}

bool instance_tree_is_sound(const PackData& pack) {
    const auto names_its_instances_tree = [&](const std::byte* at) {
        const auto& leaf = *reinterpret_cast<const format::InstanceLeaf*>(at);
        return leaf.instance < pack.instances.size() &&
               leaf.tree == pack.instances[leaf.instance].tree;
    };
    return !pack.instance_tree || all_leaves_pass(pack.instance_tree, names_its_instances_tree);
}

} // namespace

std::string_view find_tree_fault(const PackData& pack) {
    const format::InfoRecord& info = pack.info[0];
    std::map<std::uint64_t, std::uint64_t> end_of_last_tree; // by the number of a shared pack
    std::set<std::tuple<std::uint64_t, std::uint64_t, Ref, std::uint32_t>> shared_trees;
    for (std::uint32_t index = 0; index < pack.trees.size(); ++index) {
        // Two props that are alike have one tree.
        const format::TreeRecord& tree = pack.trees[index];
        const format::ByteRange bytes = tree.bytes;
        const bool is_shared = bytes.shared_number() != 0;
        if (is_shared && (index == info.level_tree || index == info.instance_tree))
            return "a level's own collision tree is in a shared pack";
        if (is_shared &&
            !shared_trees.emplace(bytes.offset, bytes.size, tree.root, tree.item_count).second)
            continue;

        std::uint64_t& previous_end = end_of_last_tree[bytes.shared_number()];
        if (bytes.offset < previous_end) return "two collision trees overlap";
        previous_end = bytes.offset + bytes.size;
        if (index == info.instance_tree) continue;
        if (!triangle_tree_is_sound(pack, index)) return "a collision tree has a bad index";
    }

    for (const format::InstanceRecord& instance : pack.instances) {
        if (instance.tree == format::kNone) continue;
        const bool has_prop_tree =
            instance.tree != info.instance_tree && instance.tree != info.level_tree;
        if (instance.tree >= pack.trees.size() || !has_prop_tree)
            return "an instance has a bad tree";
    }
    if (!instance_tree_is_sound(pack)) return "the instance tree has a bad index";
    if (!body_trees_are_sound(pack)) return "a body's tree does not match its colliders";
    return {};
}

} // namespace levelpack::detail
