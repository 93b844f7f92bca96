#pragma once

#include <levelpack/scene_host.hpp>

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace levelpack::detail {

/// A node out of the store, with the place and the parent that it had.
struct DetachedNode {
    int index = 0;
    NodeId id = 0;
    SceneNode node;
};

/// The nodes of a scene: their ids, their child lists and the index of their names.
class NodeStore {
public:
    [[nodiscard]] std::span<const SceneNode> nodes() const { return nodes_; }
    [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
    [[nodiscard]] bool has(int index) const { return index >= 0 && index < size(); }
    const SceneNode& operator[](int index) const { return nodes_[static_cast<std::size_t>(index)]; }
    [[nodiscard]] NodeId id(int index) const { return ids_[static_cast<std::size_t>(index)]; }
    [[nodiscard]] int index_of(NodeId id) const;
    NodeId new_id() { return ++last_id_; }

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

    [[nodiscard]] int find(std::string_view name) const;
    /// Hands out a node that the caller may write to at any time, until nodes are next added or
    /// removed.
    SceneNode* lend(int index);
    /// Catches up with what was written to lent nodes.
    void settle_loans();

private:
    struct Lent {
        int index;
        std::size_t name_hash;
        int parent;
    };

    SceneNode& at(int index) { return nodes_[static_cast<std::size_t>(index)]; }
    void link_children();
    void link(int child, bool attach);
    void renumbered();
    void index_name(int index, std::size_t hash, bool add) const;
    void recheck_name(Lent& lent) const;
    [[nodiscard]] int look_up(std::string_view name) const;

    std::vector<SceneNode> nodes_;
    std::vector<NodeId> ids_; // rising, since a node only ever returns to the place that it left
    NodeId last_id_ = 0;

    // Built on the first look-up, so that a load does not pay for it.
    mutable std::unordered_map<std::size_t, std::vector<int>> by_name_hash_;
    mutable bool indexed_ = false;
    mutable std::vector<Lent> lent_;
    mutable std::vector<std::size_t> fresh_loans_;
    std::unordered_map<int, std::size_t> loan_of_;
};

} // namespace levelpack::detail
