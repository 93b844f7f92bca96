#include "runtime-loader/src/pack/pack_data.hpp"

#include <vector>

namespace levelpack::detail {
namespace {

using format::Ref;

// Visits each leaf once. False when a reference leaves the tree, is used twice or lies too deep.
template <class CheckLeaf> bool walk_all(const TreeView& tree, CheckLeaf check_leaf) {
    std::vector<bool> seen(tree.last_offset / format::kUnit + 1);
    std::vector<std::pair<Ref, unsigned>> pending{{tree.root, 0}};
    while (!pending.empty()) {
        const auto [ref, depth] = pending.back();
        pending.pop_back();
        if (!tree.holds(ref) || depth > format::kMaxTreeDepth || seen[ref >> 1]) return false;
        seen[ref >> 1] = true;
        if (format::is_leaf(ref)) {
            if (!check_leaf(tree.at(ref))) return false;
            continue;
        }
        const format::TreeNode& node = tree.node(ref);
        for (unsigned child = 0; child < format::kWidth; ++child)
            if ((node.present >> child & 1) != 0)
                pending.emplace_back(node.base + node.children[child], depth + 1);
    }
    return true;
}

bool indices_fit(const LeafView& leaf) {
    for (unsigned i = 0; i < leaf.header().triangle_count; ++i)
        if (std::ranges::max(leaf.corners(i)) >= leaf.header().vertex_count) return false;
    return true;
}

bool triangle_tree_is_sound(const PackData& pack, std::uint32_t index) {
    const TreeView tree = pack.tree(index);
    if (!tree) return false;
    const bool of_level = index == pack.info[0].level_tree;
    const std::uint32_t total = pack.trees[index].item_count;
    std::vector<std::uint64_t> counted(of_level ? pack.colliders.size() : 1);
    const auto expected = [&](std::size_t owner) {
        return of_level ? pack.colliders[owner].triangle_count : total;
    };
    const bool whole = walk_all(tree, [&](const std::byte* at) {
        const LeafView leaf(at);
        const format::LeafHeader& header = leaf.header();
        if (!leaf.is_sound() || header.collider >= counted.size() || !indices_fit(leaf))
            return false;
        counted[header.collider] += header.triangle_count;
        return std::uint64_t{header.first_triangle} + header.triangle_count <=
               expected(header.collider);
    });
    for (std::size_t owner = 0; owner < counted.size(); ++owner)
        if (counted[owner] != expected(owner)) return false;
    return whole;
}

} // namespace

std::string_view find_tree_fault(const PackData& pack) {
    const std::uint32_t top = pack.info[0].instance_tree;
    std::uint64_t end = 0;
    for (std::uint32_t index = 0; index < pack.trees.size(); ++index) {
        const format::ByteRange bytes = pack.trees[index].bytes;
        if (bytes.offset < end) return "two collision trees overlap";
        end = bytes.offset + bytes.size;
        if (index != top && !triangle_tree_is_sound(pack, index))
            return "a collision tree has a bad index";
    }
    const auto is_prop_tree = [&](std::uint32_t tree) {
        return tree < pack.trees.size() && tree != top && tree != pack.info[0].level_tree;
    };
    for (const format::InstanceRecord& instance : pack.instances)
        if (instance.tree != format::kNone && !is_prop_tree(instance.tree))
            return "an instance has a bad tree";
    const auto check_leaf = [&](const std::byte* at) {
        const auto& leaf = *reinterpret_cast<const format::InstanceLeaf*>(at);
        return leaf.instance < pack.instances.size() &&
               leaf.tree == pack.instances[leaf.instance].tree;
    };
    if (pack.instance_tree && !walk_all(pack.instance_tree, check_leaf))
        return "the instance tree has a bad index";
    return {};
}

} // namespace levelpack::detail
