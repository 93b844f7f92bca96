// SceneManager: changing the nodes, with undo and redo.

#include "runtime-loader/src/scene_manager/manager_state.hpp"
#include "runtime-loader/src/scene_manager/node_indices.hpp"
#include "runtime-loader/src/scene_manager/node_store.hpp"

#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>
#include <levelpack/scene_manager.hpp>

#include <cassert>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelpack {
namespace {

using detail::DetachedNode;
using detail::Edit;

std::vector<int> indices_of(const Edit& edit) {
    std::vector<int> indices;
    indices.reserve(edit.nodes.size());
    for (const DetachedNode& each : edit.nodes)
        indices.push_back(each.index);
    return indices;
}

Edit edit_that_erases(const std::vector<int>& indices) {
    Edit edit{.kind = Edit::Kind::erase, .nodes = {}};
    for (const int index : indices)
        edit.nodes.push_back({.index = index});
    return edit;
}

} // namespace

bool SceneManager::State::check_index(int index) {
    if (nodes.has(index)) return true;
    return fail("there is no node " + std::to_string(index) + "; the scene has " +
                std::to_string(nodes.size()) + ", numbered from 0");
}

bool SceneManager::State::check_parent(int parent) {
    return parent == detail::kNoSceneNode || check_index(parent);
}

void SceneManager::State::mark_edited() {
    dirty = true;
    edited_since_load = true;
    objects_are_current = false;
}

void SceneManager::State::apply(Edit& edit) {
    const std::vector<int> indices = indices_of(edit);
    mark_edited();
    error.clear();

    switch (edit.kind) {
    case Edit::Kind::insert:
        nodes.insert(std::move(edit.nodes));
        edit = edit_that_erases(indices);
        for (const int index : indices) {
            tell_world(nodes.id(index));
            tell_host(index);
        }
        break;

    case Edit::Kind::erase:
        edit = {.kind = Edit::Kind::insert, .nodes = nodes.erase(indices)};
        for (const DetachedNode& each : edit.nodes) {
            tell_world(each.id);
            withdraw_from_host(each.id);
        }
        break;

    case Edit::Kind::swap:
        assert(indices.size() == 1);
        nodes.swap(indices.front(), edit.nodes.front().node);
        tell_world(nodes.id(indices.front()));
        tell_host(indices.front());
        break;
    }
}

void SceneManager::State::commit(Edit edit) {
    apply(edit);
    undo_stack.push_back(std::move(edit));
    redo_stack.clear();
}

bool SceneManager::State::replay(std::vector<Edit>& from, std::vector<Edit>& to,
                                 std::string_view verb) {
    if (from.empty()) return fail("there is nothing to " + std::string(verb));

    to.push_back(std::move(from.back()));
    from.pop_back();
    apply(to.back());
    return true;
}

int SceneManager::AddNode(const SceneNode& node) {
    if (!state_->check_parent(node.parentIndex)) return detail::kNoSceneNode;

    const int index = GetNodeCount();
    const NodeId id = state_->nodes.new_id();
    state_->commit({Edit::Kind::insert, {{.index = index, .id = id, .node = node}}});
    return index;
}

bool SceneManager::RemoveNode(int index) {
    if (!state_->check_index(index)) return false;

    state_->nodes.settle_loans(); // a lent node may have moved into or out of the subtree
    state_->commit(edit_that_erases(state_->nodes.subtree(index)));
    return true;
}

bool SceneManager::UpdateNode(int index, const SceneNode& node) {
    if (!state_->check_index(index)) return false;
    if (!state_->check_parent(node.parentIndex)) return false;
    if (state_->nodes.is_in_subtree(node.parentIndex, index)) {
        return state_->fail("node " + std::to_string(index) +
                            " cannot be put under itself or its own descendant");
    }

    state_->commit({Edit::Kind::swap, {{.index = index, .node = node}}});
    return true;
}

bool SceneManager::SetParent(int child, int parent) {
    if (!state_->check_index(child)) return false;

    SceneNode node = state_->nodes[child];
    node.parentIndex = parent;
    return UpdateNode(child, node);
}

bool SceneManager::Undo() { return state_->replay(state_->undo_stack, state_->redo_stack, "undo"); }
bool SceneManager::Redo() { return state_->replay(state_->redo_stack, state_->undo_stack, "redo"); }

void SceneManager::MarkDirty() {
    state_->mark_edited();
    state_->nodes.settle_loans();
    state_->give_scene_to_world();
}

} // namespace levelpack
