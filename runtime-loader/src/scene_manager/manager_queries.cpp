// SceneManager: reading the scene.

#include "runtime-loader/src/scene_manager/manager_state.hpp"
#include "runtime-loader/src/scene_manager/node_indices.hpp"

#include <levelpack/pack.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>
#include <levelpack/scene_manager.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelpack {
namespace {

/// Empty unless the node is an enabled spawn with the tag `default`.
std::optional<int> default_spawn_priority(const SceneNode& node) {
    if (node.properties.empty()) return std::nullopt; // it has no tag, and `describe` is slow

    const auto object = describe(node);
    if (!object || !object->spawn) return std::nullopt;

    const SpawnPointSettings& spawn = *object->spawn;
    if (!spawn.enabled || spawn.tag != "default") return std::nullopt;
    return spawn.priority;
}

} // namespace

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
    for (int index = 0; index < GetNodeCount(); ++index) {
        if (state_->nodes[index].parentIndex == detail::kNoSceneNode) roots.push_back(index);
    }
    return roots;
}

int SceneManager::GetSelectedSpawn() const {
    int selected = detail::kNoSceneNode;
    int highest = 0;
    for (int index = 0; index < GetNodeCount(); ++index) {
        const auto priority = default_spawn_priority(state_->nodes[index]);
        if (!priority) continue;

        if (selected == detail::kNoSceneNode || *priority > highest) {
            selected = index;
            highest = *priority;
        }
    }
    return selected;
}

PlacedSceneObject::PlacedSceneObject(NodeId id, const SceneObject& object)
    : id_(id), name_(object.name), position_(object.node->position),
      rotation_(object.node->rotation), scale_(object.node->scale), is_active_(object.active),
      is_visible_(object.mesh && object.mesh->visible) {}

const std::vector<std::unique_ptr<PlacedSceneObject>>& SceneManager::GetObjects() const {
    std::vector<std::unique_ptr<PlacedSceneObject>>& objects = state_->objects;
    if (state_->objects_are_current) return objects;

    objects.clear();
    for (int index = 0; index < GetNodeCount(); ++index) {
        const std::optional<SceneObject> object = describe(state_->nodes[index]);
        objects.push_back(object ? std::make_unique<PlacedSceneObject>(GetNodeId(index), *object)
                                 : nullptr);
    }
    state_->objects_are_current = true;
    return objects;
}

const SceneMetadata& SceneManager::GetMetadata() const noexcept { return state_->metadata; }
SceneMetadata& SceneManager::GetMetadata() noexcept { return state_->metadata; }

bool SceneManager::IsDirty() const noexcept { return state_->dirty; }
const std::string& SceneManager::GetLastError() const noexcept { return state_->error; }

const ScenePath& SceneManager::GetCurrentFilePath() const noexcept { return state_->path; }

std::shared_ptr<const Pack> SceneManager::GetPack() const noexcept { return state_->pack; }

CollisionState SceneManager::GetCollisionState() const noexcept {
    if (!state_->pack) return CollisionState::none;
    return state_->edited_since_load ? CollisionState::stale : CollisionState::baked;
}

} // namespace levelpack
