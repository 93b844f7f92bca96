// SceneManager: reading and changing the nodes.

#include "runtime-loader/src/scene_manager/manager_state.hpp"

namespace levelpack {

using detail::Edit;

void SceneManager::State::tell_host(int index) {
    if (host == nullptr) return;
    const NodeId id = nodes.id(index);
    const SceneNode& node = nodes[index];
    auto object = describe(node);
    // Until a node is moved it keeps the pack's exact matrix, which may shear.
    if (const Node cooked = pack ? pack->nodes()[id - first_loaded] : Node{};
        object && cooked.index >= 0 &&
        std::tie(cooked.position, cooked.euler, cooked.scale) ==
            std::tie(node.position, node.rotation, node.scale))
        object->transform = cooked.transform;
    if (!object)
        withdraw_from_host(id);
    else if (hosted.insert(id).second)
        host->create_object(id, *object);
    else
        host->update_object(id, *object);
}

void SceneManager::State::withdraw_from_host(NodeId id) {
    if (hosted.erase(id) != 0) host->destroy_object(id);
}

void SceneManager::State::apply(Edit& edit) {
    std::vector<int> indices;
    indices.reserve(edit.nodes.size());
    for (const detail::DetachedNode& each : edit.nodes)
        indices.push_back(each.index);
    dirty = edited_since_load = true;
    error.clear();

    if (edit.kind == Edit::Kind::erase) {
        edit = {Edit::Kind::insert, nodes.erase(indices)};
        for (const detail::DetachedNode& each : edit.nodes)
            withdraw_from_host(each.id);
        return;
    }
    if (edit.kind == Edit::Kind::swap) {
        nodes.swap(indices[0], edit.nodes[0].node);
    } else {
        nodes.insert(std::exchange(edit.nodes, {}));
        edit.kind = Edit::Kind::erase;
        for (const int index : indices)
            edit.nodes.push_back({index, 0, {}});
    }
    for (const int index : indices)
        tell_host(index);
}

void SceneManager::State::commit(Edit edit) {
    apply(edit);
    undo.push_back(std::move(edit));
    redo.clear();
}

bool SceneManager::State::travel(std::vector<Edit>& from, std::vector<Edit>& to,
                                 std::string_view verb) {
    if (from.empty()) return fail("there is nothing to " + std::string(verb));
    to.push_back(std::move(from.back()));
    from.pop_back();
    apply(to.back());
    return true;
}

int SceneManager::AddNode(const SceneNode& node) {
    if (node.parentIndex != -1 && !state_->check_index(node.parentIndex)) return -1;
    const int index = GetNodeCount();
    state_->commit({Edit::Kind::insert, {{index, state_->nodes.new_id(), node}}});
    return index;
}

bool SceneManager::RemoveNode(int index) {
    if (!state_->check_index(index)) return false;
    state_->nodes.settle_loans();
    Edit edit{Edit::Kind::erase, {}};
    for (const int doomed : state_->nodes.subtree(index))
        edit.nodes.push_back({doomed, 0, {}});
    state_->commit(std::move(edit));
    return true;
}

bool SceneManager::UpdateNode(int index, const SceneNode& node) {
    if (!state_->check_index(index) ||
        (node.parentIndex != -1 && !state_->check_index(node.parentIndex)))
        return false;
    if (state_->nodes.is_in_subtree(node.parentIndex, index))
        return state_->fail("node " + std::to_string(index) +
                            " cannot be put under itself or its own descendant");
    state_->commit({Edit::Kind::swap, {{index, 0, node}}});
    return true;
}

bool SceneManager::SetParent(int child, int parent) {
    if (!state_->check_index(child)) return false;
    SceneNode node = state_->nodes[child];
    node.parentIndex = parent;
    return UpdateNode(child, node);
}

bool SceneManager::Undo() { return state_->travel(state_->undo, state_->redo, "undo"); }
bool SceneManager::Redo() { return state_->travel(state_->redo, state_->undo, "redo"); }

const SceneNode* SceneManager::GetNode(int index) const noexcept {
    return state_->nodes.has(index) ? &state_->nodes[index] : nullptr;
}

SceneNode* SceneManager::GetNode(int index) {
    return state_->nodes.has(index) ? state_->nodes.lend(index) : nullptr;
}

NodeId SceneManager::GetNodeId(int index) const noexcept {
    return state_->nodes.has(index) ? state_->nodes.id(index) : 0;
}

int SceneManager::GetNodeIndex(NodeId id) const noexcept { return state_->nodes.index_of(id); }
int SceneManager::GetNodeCount() const noexcept { return state_->nodes.size(); }
int SceneManager::FindNode(std::string_view name) const { return state_->nodes.find(name); }

std::vector<int> SceneManager::GetRootNodes() const {
    std::vector<int> roots;
    for (int index = 0; index < GetNodeCount(); ++index)
        if (state_->nodes[index].parentIndex == -1) roots.push_back(index);
    return roots;
}

int SceneManager::GetSelectedSpawn() const {
    int selected = -1, highest = 0;
    for (int index = 0; index < GetNodeCount(); ++index) {
        if (state_->nodes[index].properties.empty()) continue; // it has no tag
        const auto object = describe(state_->nodes[index]);
        if (!object || !object->spawn || !object->spawn->enabled || object->spawn->tag != "default")
            continue;
        if (selected >= 0 && object->spawn->priority <= highest) continue;
        selected = index;
        highest = object->spawn->priority;
    }
    return selected;
}

const SceneMetadata& SceneManager::GetMetadata() const noexcept { return state_->metadata; }
SceneMetadata& SceneManager::GetMetadata() noexcept { return state_->metadata; }
bool SceneManager::IsDirty() const noexcept { return state_->dirty; }

void SceneManager::MarkDirty() {
    state_->dirty = state_->edited_since_load = true;
    state_->nodes.settle_loans();
}

} // namespace levelpack
