#pragma once

#include "runtime-loader/src/scene_manager/name_index.hpp"

#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>

#include <cassert>
#include <cstddef>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace levelpack::detail {

/// A node out of the store, with the place and the parent that it had.
struct DetachedNode {
    int index = 0;
    NodeId id = 0;
    SceneNode node{};
};

/// The nodes of a scene: their ids, their child lists and the index of their names.
class NodeStore {
public:
    [[nodiscard]] std::span<const SceneNode> nodes() const { return nodes_; }
    [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
    [[nodiscard]] bool has(int index) const { return index >= 0 && index < size(); }
    const SceneNode& operator[](int index) const { return nodes_[slot_of(index)]; }

    [[nodiscard]] NodeId id(int index) const { return ids_[slot_of(index)]; }
    /// `kNoSceneNode` when the node is gone.
    [[nodiscard]] int index_of(NodeId id) const;
    NodeId new_id() { return ++last_id_; }

    /// Replaces every node. The new ones get consecutive ids.
    void assign(std::vector<SceneNode> nodes);
    /// In rising order of the indices that they will have.
    void insert(std::vector<DetachedNode> added);
    /// `indices` rise. A node whose parent goes becomes a root.
    std::vector<DetachedNode> erase(std::span<const int> indices);
    /// Exchanges everything but the child list.
    void swap(int index, SceneNode& other);

    /// With the node itself, in rising order.
    [[nodiscard]] std::vector<int> subtree(int index) const;
    [[nodiscard]] bool is_in_subtree(int node, int root) const;

    /// The first node of that name, or `kNoSceneNode`.
    [[nodiscard]] int find(std::string_view name) const;

    /// Hands out a node that the caller may write to at any time, until nodes are next added or
    /// removed.
    SceneNode* lend(int index);
    /// Catches up with what was written to lent nodes.
    void settle_loans();

private:
    /// A lent node, as the name index and the child lists last saw it.
    struct Loan {
        int index;
        NameIndex::Hash name;
        int parent;
    };

    [[nodiscard]] std::size_t slot_of(int index) const {
        assert(has(index));
        return static_cast<std::size_t>(index);
    }
    SceneNode& at(int index) { return nodes_[slot_of(index)]; }
    [[nodiscard]] NameIndex::Hash name_hash(int index) const;

    void append(SceneNode&& node, NodeId id);
    void merge_in(std::vector<DetachedNode> added);

    /// Enters one node in its parent's child list and in the name index.
    void link(int index);
    void unlink(int index);
    void rebuild_child_lists();
    /// Drops or rebuilds everything that holds an index.
    void after_renumbering();

    void build_name_index() const;
    void recheck_name(Loan& loan) const;

    std::vector<SceneNode> nodes_;
    std::vector<NodeId> ids_; // rising, since a node only ever returns to the place that it left
    NodeId last_id_ = 0;

    mutable NameIndex names_; // built on the first look-up, so that a load does not pay for it

    mutable std::vector<Loan> loans_;
    std::unordered_map<int, std::size_t> loan_of_node_; // places in `loans_`
    mutable std::vector<std::size_t> recent_loans_;     // those made since the last look-up
};

} // namespace levelpack::detail
