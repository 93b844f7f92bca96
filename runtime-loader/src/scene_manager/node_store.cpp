#include "runtime-loader/src/scene_manager/node_store.hpp"

#include "runtime-loader/src/scene_manager/name_index.hpp"
#include "runtime-loader/src/scene_manager/node_indices.hpp"

#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace levelpack::detail {
namespace {

/// `new_indices` has an entry for each old index. A lent node's parent may be any number.
void renumber_parent(SceneNode& node, const std::vector<int>& new_indices) {
    const auto old_parent = static_cast<std::size_t>(node.parentIndex);
    const bool existed = node.parentIndex >= 0 && old_parent < new_indices.size();
    node.parentIndex = existed ? new_indices[old_parent] : kNoSceneNode;
}

} // namespace

int NodeStore::index_of(NodeId id) const {
    const auto found = std::ranges::lower_bound(ids_, id);
    if (found == ids_.end() || *found != id) return kNoSceneNode;
    return static_cast<int>(found - ids_.begin());
}

// Changes

void NodeStore::assign(std::vector<SceneNode> nodes) {
    nodes_ = std::move(nodes);
    ids_.resize(nodes_.size());
    for (NodeId& each : ids_)
        each = new_id();
    after_renumbering();
}

void NodeStore::insert(std::vector<DetachedNode> added) {
    assert(std::ranges::is_sorted(added, {}, &DetachedNode::index));
    const bool is_one_at_end = added.size() == 1 && added.front().index == size();
    if (!is_one_at_end) {
        merge_in(std::move(added));
        return;
    }

    // The usual case renumbers nothing, so it takes constant time.
    DetachedNode& only = added.front();
    only.node.childIndices.clear();
    append(std::move(only.node), only.id);
    link(only.index);
}

void NodeStore::append(SceneNode&& node, NodeId id) {
    nodes_.push_back(std::move(node));
    ids_.push_back(id);
}

void NodeStore::merge_in(std::vector<DetachedNode> added) {
    std::vector<SceneNode> old_nodes = std::exchange(nodes_, {});
    const std::vector<NodeId> old_ids = std::exchange(ids_, {});

    std::vector<int> new_indices; // of the old nodes that are back in the store
    const auto refill_up_to = [&](int wanted_size) {
        while (size() < wanted_size && new_indices.size() < old_nodes.size()) {
            const std::size_t old = new_indices.size();
            new_indices.push_back(size());
            append(std::move(old_nodes[old]), old_ids[old]);
        }
    };
    for (DetachedNode& each : added) {
        refill_up_to(each.index);
        append(std::move(each.node), each.id);
    }
    refill_up_to(static_cast<int>(old_nodes.size() + added.size()));

    // The added nodes' parents are already in the new numbering.
    for (const int index : new_indices)
        renumber_parent(at(index), new_indices);
    after_renumbering();
}

std::vector<DetachedNode> NodeStore::erase(std::span<const int> indices) {
    assert(std::ranges::is_sorted(indices));
    std::vector<DetachedNode> removed;
    std::vector<int> new_indices(nodes_.size(), kNoSceneNode);

    int kept = 0;
    auto next_to_go = indices.begin();
    for (int index = 0; index < size(); ++index) {
        if (next_to_go != indices.end() && *next_to_go == index) {
            removed.push_back({.index = index, .id = id(index), .node = std::move(at(index))});
            ++next_to_go;
            continue;
        }
        if (kept != index) {
            at(kept) = std::move(at(index));
            ids_[slot_of(kept)] = id(index);
        }
        new_indices[slot_of(index)] = kept;
        ++kept;
    }
    nodes_.resize(static_cast<std::size_t>(kept));
    ids_.resize(nodes_.size());

    for (SceneNode& node : nodes_)
        renumber_parent(node, new_indices);
    after_renumbering();
    return removed;
}

void NodeStore::swap(int index, SceneNode& other) {
    // A lent node may have changed, and it must be unlinked from where it really is.
    const auto lent = loan_of_node_.find(index);
    if (lent != loan_of_node_.end()) {
        Loan& loan = loans_[lent->second];
        recheck_name(loan);
        if (loan.parent != at(index).parentIndex) rebuild_child_lists();
        loan.name = NameIndex::hash_of(other.name);
        loan.parent = other.parentIndex;
    }

    unlink(index);
    other.childIndices = std::move(at(index).childIndices);
    std::swap(at(index), other);
    link(index);
}

// The hierarchy. A write to a lent node may have made a cycle, which must not hang a walk.

std::vector<int> NodeStore::subtree(int index) const {
    std::vector<int> found{index};
    for (std::size_t next = 0; next < found.size(); ++next) {
        const SceneNode& node = (*this)[found[next]];
        for (const int child : node.childIndices) {
            const bool closes_cycle = child == index;
            if (!closes_cycle) found.push_back(child);
        }
    }
    std::ranges::sort(found);
    return found;
}

bool NodeStore::is_in_subtree(int node, int root) const {
    for (int steps = 0; steps < size() && has(node); ++steps) {
        if (node == root) return true;
        node = (*this)[node].parentIndex;
    }
    return false;
}

void NodeStore::link(int index) {
    const int parent = at(index).parentIndex;
    if (has(parent)) add_to_rising(at(parent).childIndices, index);
    names_.add(index, name_hash(index));
}

void NodeStore::unlink(int index) {
    const int parent = at(index).parentIndex;
    if (has(parent)) remove_from_rising(at(parent).childIndices, index);
    names_.remove(index, name_hash(index));
}

void NodeStore::rebuild_child_lists() {
    for (SceneNode& node : nodes_)
        node.childIndices.clear();

    for (int index = 0; index < size(); ++index) {
        const int parent = at(index).parentIndex;
        if (has(parent)) at(parent).childIndices.push_back(index);
    }
}

void NodeStore::after_renumbering() {
    assert(ids_.size() == nodes_.size());
    rebuild_child_lists();
    names_.discard();
    loans_.clear();
    loan_of_node_.clear();
    recent_loans_.clear();
}

// Names

NameIndex::Hash NodeStore::name_hash(int index) const {
    return NameIndex::hash_of((*this)[index].name);
}

int NodeStore::find(std::string_view name) const {
    for (const std::size_t recent : recent_loans_)
        recheck_name(loans_[recent]);
    recent_loans_.clear();
    if (!names_.is_built()) build_name_index();

    const int found = names_.find(name, nodes_);
    if (found != kNoSceneNode) return found;

    // A pointer from an older loan may have been kept, and written to since.
    for (Loan& loan : loans_)
        recheck_name(loan);
    return names_.find(name, nodes_);
}

void NodeStore::build_name_index() const {
    names_.build(nodes_);
    for (Loan& loan : loans_)
        loan.name = name_hash(loan.index);
}

// Loans

SceneNode* NodeStore::lend(int index) {
    SceneNode& node = at(index);
    const auto [lent, is_new] = loan_of_node_.try_emplace(index, loans_.size());
    if (is_new) {
        loans_.push_back({.index = index, .name = name_hash(index), .parent = node.parentIndex});
    }

    // For a game that borrows every frame and never looks up, list each loan just once.
    const bool mostly_repeats = recent_loans_.size() > 2 * loans_.size();
    if (mostly_repeats) {
        recent_loans_.resize(loans_.size());
        std::iota(recent_loans_.begin(), recent_loans_.end(), 0);
    }
    recent_loans_.push_back(lent->second);
    return &node;
}

void NodeStore::settle_loans() {
    if (loans_.empty()) return;

    for (Loan& loan : loans_) {
        recheck_name(loan);
        loan.parent = at(loan.index).parentIndex;
    }
    rebuild_child_lists();
}

void NodeStore::recheck_name(Loan& loan) const {
    const NameIndex::Hash current = name_hash(loan.index);
    if (current == loan.name) return;

    names_.remove(loan.index, loan.name);
    names_.add(loan.index, current);
    loan.name = current;
}

} // namespace levelpack::detail
