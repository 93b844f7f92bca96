#pragma once

#include "validator/import/model.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/play_settings.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/roles.hpp"

#include <levelpack/math.hpp>

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace levelcook {

enum class ModelState : std::uint8_t {
    named,    ///< All is well.
    stripped, ///< It has lost the names that the level relies on.
    absent,   ///< The folder has none, so the pack is a placeholder.
    unusable, ///< It cannot be read, or is out of range, so there will be no pack.
};

/// A level's files, read but not yet assembled.
struct LevelSource {
    LevelMetadata metadata;
    std::string folder{}; ///< From the project root.
    PlaySettings play{};

    ModelState model_state = ModelState::named;
    std::shared_ptr<Model> model{}; ///< Never null. It has no nodes when absent or unusable.
    std::vector<levelpack::Bounds> mesh_bounds{};
    std::vector<Assignment> roles{}; ///< One for each node.

    /// Without the names, whatever looks one up says nothing, so that one cause gives one message.
    [[nodiscard]] bool names_known() const { return model_state == ModelState::named; }

    /// Whether the node has that role by its own name, and not by an ancestor's.
    [[nodiscard]] bool owns(std::size_t node, Role role) const {
        assert(node < roles.size());
        return roles[node].role == role && roles[node].owner == node;
    }

    [[nodiscard]] const ModelMesh& mesh_of(const ModelNode& node) const {
        assert(node.mesh >= 0);
        return model->meshes[static_cast<std::size_t>(node.mesh)];
    }

    [[nodiscard]] bool has_faces(const ModelNode& node) const {
        return node.mesh >= 0 && !mesh_of(node).primitives.empty();
    }

    [[nodiscard]] bool is_drawn(std::size_t node) const {
        const ModelNode& object = model->nodes[node];
        return roles[node].role == Role::scenery && has_faces(object) && !object.hidden;
    }

    /// By `lc_solid`, which also makes an invisible wall of a mesh that Blender does not render.
    [[nodiscard]] bool may_be_solid(std::size_t node) const {
        const ModelNode& object = model->nodes[node];
        const bool is_helper = object.helper != Helper::none && roles[node].role == Role::scenery;
        return is_drawn(node) || (is_helper && has_faces(object));
    }

    /// In the mesh's own space.
    [[nodiscard]] const levelpack::Bounds& mesh_bounds_of(const ModelNode& node) const {
        assert(node.mesh >= 0);
        return mesh_bounds[static_cast<std::size_t>(node.mesh)];
    }
};

/// Empty when there is no metadata to go on. `folder` is from the project root.
std::optional<LevelSource> open_level(const ReadContext& context, const std::string& folder);

/// For when the level has been assembled and checked. The assembly goes on sharing its model, but
/// needs only the meshes that are drawn.
void free_undrawn_meshes(LevelSource& level);

} // namespace levelcook
