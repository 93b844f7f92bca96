#include "runtime-loader/src/scene_manager/node_store.hpp"

#include <algorithm>
#include <numeric>

namespace levelpack::detail {
namespace {

std::size_t hash_of(std::string_view name) { return std::hash<std::string_view>()(name); }

void set_membership(std::vector<int>& sorted, int value, bool present) {
    const auto place = std::ranges::lower_bound(sorted, value);
    const bool there = place != sorted.end() && *place == value;
    if (present && !there) sorted.insert(place, value);
    if (!present && there) sorted.erase(place);
}

int renumber(const std::vector<int>& new_index, int old) {
    return old >= 0 && static_cast<std::size_t>(old) < new_index.size()
               ? new_index[static_cast<std::size_t>(old)]
               : -1;
}

} // namespace

int NodeStore::index_of(NodeId id) const {
    const auto found = std::ranges::lower_bound(ids_, id);
    return found != ids_.end() && *found == id ? static_cast<int>(found - ids_.begin()) : -1;
}

void NodeStore::assign(std::vector<SceneNode> nodes) {
    nodes_ = std::move(nodes);
    ids_.resize(nodes_.size());
    std::iota(ids_.begin(), ids_.end(), last_id_ + 1);
    last_id_ += nodes_.size();
    renumbered();
}

void NodeStore::insert(std::vector<DetachedNode> added) {
    if (added.size() == 1 && added[0].index == size()) { // the usual case, in constant time
        const int index = size();
        nodes_.push_back(std::move(added[0].node));
        ids_.push_back(added[0].id);
        at(index).childIndices.clear();
        link(index, true);
        index_name(index, hash_of(at(index).name), true);
        return;
    }
    std::vector<SceneNode> old_nodes = std::exchange(nodes_, {});
    const std::vector<NodeId> old_ids = std::exchange(ids_, {});
    std::vector<int> new_index;
    for (auto next = added.begin(); next != added.end() || new_index.size() < old_nodes.size();) {
        if (next != added.end() &&
            (next->index <= size() || new_index.size() == old_nodes.size())) {
            nodes_.push_back(std::move(next->node));
            ids_.push_back(next++->id);
            continue;
        }
        nodes_.push_back(std::move(old_nodes[new_index.size()]));
        ids_.push_back(old_ids[new_index.size()]);
        new_index.push_back(size() - 1);
    }
    for (const int index : new_index)
        at(index).parentIndex = renumber(new_index, at(index).parentIndex);
    renumbered();
}

std::vector<DetachedNode> NodeStore::erase(std::span<const int> indices) {
    std::vector<DetachedNode> removed;
    std::vector<int> new_index(nodes_.size(), -1);
    std::size_t kept = 0;
    for (int index = 0; index < size(); ++index) {
        if (removed.size() < indices.size() && indices[removed.size()] == index) {
            removed.push_back({index, id(index), std::move(at(index))});
            continue;
        }
        new_index[static_cast<std::size_t>(index)] = static_cast<int>(kept);
        if (!removed.empty()) nodes_[kept] = std::move(at(index));
        ids_[kept++] = id(index);
    }
    nodes_.resize(kept);
    ids_.resize(kept);
    for (SceneNode& node : nodes_)
        node.parentIndex = renumber(new_index, node.parentIndex);
    renumbered();
    return removed;
}

void NodeStore::swap(int index, SceneNode& other) {
    const auto loan = loan_of_.find(index);
    if (loan != loan_of_.end()) {
        Lent& lent = lent_[loan->second];
        recheck_name(lent);
        if (lent.parent != at(index).parentIndex) link_children();
        lent = {index, hash_of(other.name), other.parentIndex};
    }
    link(index, false);
    index_name(index, hash_of(at(index).name), false);
    other.childIndices = std::move(at(index).childIndices);
    std::swap(at(index), other);
    link(index, true);
    index_name(index, hash_of(at(index).name), true);
}

std::vector<int> NodeStore::subtree(int index) const {
    std::vector<int> found{index};
    for (std::size_t next = 0; next < found.size(); ++next)
        for (const int child : (*this)[found[next]].childIndices)
            if (child != index)
                found.push_back(child); // a write through a pointer may have made a cycle
    std::ranges::sort(found);
    return found;
}

bool NodeStore::is_in_subtree(int node, int root) const {
    for (int steps = size(); has(node) && steps > 0; --steps) {
        if (node == root) return true;
        node = (*this)[node].parentIndex;
    }
    return false;
}

int NodeStore::find(std::string_view name) const {
    for (const std::size_t loan : fresh_loans_)
        recheck_name(lent_[loan]);
    fresh_loans_.clear();
    if (!std::exchange(indexed_, true)) {
        by_name_hash_.reserve(nodes_.size());
        for (int index = 0; index < size(); ++index)
            index_name(index, hash_of((*this)[index].name), true);
        for (Lent& lent : lent_)
            lent.name_hash = hash_of((*this)[lent.index].name);
    }
    if (const int found = look_up(name); found >= 0) return found;
    for (Lent& lent : lent_)
        recheck_name(lent); // a pointer that was kept may have been written to since
    return look_up(name);
}

SceneNode* NodeStore::lend(int index) {
    const auto [loan, is_new] = loan_of_.try_emplace(index, lent_.size());
    if (is_new) lent_.push_back({index, hash_of(at(index).name), at(index).parentIndex});
    if (fresh_loans_.size() >
        2 * lent_.size()) { // a game that lends every frame and never looks up
        fresh_loans_.resize(lent_.size());
        std::iota(fresh_loans_.begin(), fresh_loans_.end(), 0);
    }
    fresh_loans_.push_back(loan->second);
    return &at(index);
}

void NodeStore::settle_loans() {
    if (lent_.empty()) return;
    for (Lent& lent : lent_) {
        recheck_name(lent);
        lent.parent = at(lent.index).parentIndex;
    }
    link_children();
}

void NodeStore::link_children() {
    for (SceneNode& node : nodes_)
        node.childIndices.clear();
    for (int index = 0; index < size(); ++index)
        if (has(at(index).parentIndex)) at(at(index).parentIndex).childIndices.push_back(index);
}

void NodeStore::link(int child, bool attach) {
    if (const int parent = at(child).parentIndex; has(parent))
        set_membership(at(parent).childIndices, child, attach);
}

void NodeStore::renumbered() {
    link_children();
    by_name_hash_.clear();
    indexed_ = false;
    lent_.clear();
    fresh_loans_.clear();
    loan_of_.clear();
}

void NodeStore::index_name(int index, std::size_t hash, bool add) const {
    if (!indexed_) return;
    std::vector<int>& bucket = by_name_hash_[hash];
    set_membership(bucket, index, add);
    if (bucket.empty()) by_name_hash_.erase(hash);
}

void NodeStore::recheck_name(Lent& lent) const {
    const std::size_t hash = hash_of((*this)[lent.index].name);
    if (hash == lent.name_hash) return;
    index_name(lent.index, std::exchange(lent.name_hash, hash), false);
    index_name(lent.index, hash, true);
}

int NodeStore::look_up(std::string_view name) const {
    if (const auto bucket = by_name_hash_.find(hash_of(name)); bucket != by_name_hash_.end())
        for (const int index : bucket->second)
            if ((*this)[index].name == name) return index;
    return -1;
}

} // namespace levelpack::detail
