// SceneManager: keeping a world's collision in step with the nodes.

#include "runtime-loader/src/scene_manager/manager_state.hpp"

#include <levelpack/scene_manager.hpp>
#include <levelpack/world.hpp>

#include <cstddef>

namespace levelpack {

void SceneManager::State::tell_world(NodeId id) {
    if (!world_link) return;
    const int index = nodes.index_of(id);
    world_link->follow(place_in_pack(id), nodes.has(index) ? &nodes[index] : nullptr);
}

void SceneManager::State::give_scene_to_world() {
    if (world == nullptr || !pack) return;
    if (!world_link) world_link.emplace(*world, pack);
    if (!edited_since_load) return;

    for (std::size_t index = 0; index < pack->nodes().size(); ++index)
        tell_world(first_loaded_id + index);
}

void SceneManager::SetWorld(World* world) {
    if (world == state_->world) return;
    state_->world_link.reset();
    state_->world = world;
    state_->give_scene_to_world();
}

PackId SceneManager::GetWorldPack() const noexcept {
    return state_->world_link ? state_->world_link->id() : PackId::none;
}

} // namespace levelpack
