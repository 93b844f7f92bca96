// SceneManager: keeping the host's objects in step with the nodes.

#include "runtime-loader/src/scene_manager/manager_state.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>
#include <levelpack/scene_manager.hpp>

#include <cassert>
#include <cstddef>
#include <optional>

namespace levelpack {
namespace {

/// The pack's exact matrix, which may shear, for as long as the node has not been moved.
std::optional<Transform> cooked_transform(const Pack& pack, std::size_t index_in_pack,
                                          const SceneNode& node) {
    if (index_in_pack >= pack.nodes().size()) return std::nullopt; // added since the load

    const Node cooked = pack.nodes()[index_in_pack];
    if (!detail::is_unmoved(cooked, node)) return std::nullopt;
    return cooked.transform;
}

} // namespace

void SceneManager::State::tell_host(int index) {
    if (host == nullptr) return;

    const NodeId id = nodes.id(index);
    const SceneNode& node = nodes[index];
    auto object = describe(node);
    if (!object) {
        withdraw_from_host(id);
        return;
    }

    if (pack) {
        const auto cooked = cooked_transform(*pack, place_in_pack(id), node);
        if (cooked) object->transform = *cooked;
    }

    const bool is_new = hosted.insert(id).second;
    if (is_new) {
        host->create_object(id, *object);
    } else {
        host->update_object(id, *object);
    }
}

void SceneManager::State::withdraw_from_host(NodeId id) {
    const bool was_hosted = hosted.erase(id) != 0;
    if (!was_hosted) return;

    assert(host != nullptr);
    host->destroy_object(id);
}

void SceneManager::State::give_scene_to_host() {
    if (host == nullptr) return;

    const Vec3 gravity{metadata.gravityX, metadata.gravityY, metadata.gravityZ};
    const Vec3 ambient{metadata.ambientLightR, metadata.ambientLightG, metadata.ambientLightB};
    host->set_environment(gravity, ambient);

    for (int index = 0; index < nodes.size(); ++index)
        tell_host(index);
}

void SceneManager::State::withdraw_scene_from_host() {
    // The last first, the reverse of the order in which a load makes them.
    for (int index = nodes.size() - 1; index >= 0 && !hosted.empty(); --index)
        withdraw_from_host(nodes.id(index));
}

} // namespace levelpack
