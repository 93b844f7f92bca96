// SceneManager: the methods behind the console's commands.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/src/scene_manager/console_text.hpp"
#include "runtime-loader/src/scene_manager/manager_state.hpp"
#include "runtime-loader/src/scene_manager/node_indices.hpp"

#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_manager.hpp>

#include <string>

namespace levelpack {

std::string SceneManager::Console_ListNodes() const {
    state_->nodes.settle_loans(); // the tree follows the child lists
    return detail::node_tree_text(*this);
}

std::string SceneManager::Console_GetNodeInfo(int index) const {
    if (!state_->check_index(index)) return state_->error + "\n";
    return detail::node_info_text(index, state_->nodes[index]);
}

bool SceneManager::Console_MoveNode(int index, float x, float y, float z) {
    if (!state_->check_index(index)) return false;

    const Vec3 position{x, y, z};
    if (!is_finite(position)) return state_->fail("a position must be finite");

    SceneNode node = state_->nodes[index];
    node.position = position;
    return UpdateNode(index, node);
}

bool SceneManager::Console_RenameNode(int index, const std::string& name) {
    if (!state_->check_index(index)) return false;
    if (name.empty()) return state_->fail("a name cannot be empty");

    SceneNode node = state_->nodes[index];
    const int owner = FindNode(name);
    const bool is_taken = owner != detail::kNoSceneNode && node.name != name;
    if (is_taken) {
        return state_->fail("node " + std::to_string(owner) + " is already called '" +
                            text::printable(name) + "'");
    }

    node.name = name;
    return UpdateNode(index, node);
}

} // namespace levelpack
