#include "validator/level/level_previews.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/import/model.hpp"
#include "validator/level/level_assets.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_model.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/roles.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

// How far a copy's bounds may stray from those of the prop's own mesh. The two are added.
constexpr float kPreviewSlackShare = 0.02F; // of its size: compression moves vertices
constexpr float kPreviewSlack = 0.005F;     // metres

bool lie_together(const Bounds& a, const Bounds& b) {
    const float slack = kPreviewSlack + kPreviewSlackShare * largest(a.size());
    return largest(absolute(a.min - b.min)) <= slack && largest(absolute(a.max - b.max)) <= slack;
}

/// What a preview of one prop would consist of.
class PropParts {
public:
    PropParts(const LevelModel& prop, const LevelMetadata& metadata) {
        const Model& model = *prop.model;
        const std::vector<Assignment> roles = roles_in_prop(model, metadata);
        for (std::size_t index = 0; index < model.nodes.size(); ++index) {
            const ModelNode& node = model.nodes[index];
            if (!node.name.empty()) names_.insert(node.name);
            if (node.mesh < 0) continue;

            const auto mesh = static_cast<std::size_t>(node.mesh);
            meshes_.push_back({model.nodes[model.nearest_named(index)].name,
                               roles[index].role == Role::collider,
                               transformed(node.world, prop.mesh_bounds[mesh])});
        }
    }

    [[nodiscard]] bool has_name(std::string_view name) const { return names_.contains(name); }

    /// `bounds` are in the prop's space. A collection's offset moves all its objects, so for one of
    /// the very same name the size is enough.
    [[nodiscard]] bool has_mesh(std::string_view name, bool is_collider,
                                const Bounds& bounds) const {
        return std::ranges::any_of(meshes_, [&](const PartMesh& mesh) {
            const bool has_its_size = lie_together({{}, mesh.bounds.size()}, {{}, bounds.size()});
            if (mesh.name == name && has_its_size) return true;
            return mesh.is_collider == is_collider && lie_together(mesh.bounds, bounds);
        });
    }

private:
    struct PartMesh {
        std::string_view name;
        bool is_collider = false;
        Bounds bounds;
    };

    std::set<std::string_view> names_;
    std::vector<PartMesh> meshes_;
};

class PreviewMarker {
public:
    PreviewMarker(LevelSource& level, LevelAssets& assets)
        : level_(level), assets_(assets), nodes_(level.model->nodes) {}

    std::vector<std::string> run() && {
        std::vector<std::optional<std::size_t>> placeholder_above(nodes_.size());
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            if (nodes_[index].parent < 0) continue;
            const auto parent = static_cast<std::size_t>(nodes_[index].parent);
            placeholder_above[index] =
                level_.owns(parent, Role::instance) ? parent : placeholder_above[parent];
            if (placeholder_above[index] && is_copy(index, *placeholder_above[index]))
                mark(index, *placeholder_above[index]);
        }
        return std::move(colliders_);
    }

private:
    /// Null for a prop that cannot be read.
    const PropParts* parts_of(std::string_view asset) {
        const auto [entry, is_new] = parts_.try_emplace(asset);
        if (is_new) {
            const LevelModel* prop = assets_.model_of(level_.metadata.assets[asset]);
            if (prop != nullptr) entry->second.emplace(*prop, level_.metadata);
        }
        return entry->second ? &*entry->second : nullptr;
    }

    bool is_copy(std::size_t index, std::size_t placeholder) {
        const ModelNode& node = nodes_[index];
        const Role role = level_.roles[index].role;

        // A prop that cannot be read has been reported, and one cause gives one message.
        const PropParts* parts = parts_of(subject_of(nodes_[placeholder].name));
        if (parts == nullptr) return role == Role::instance && !level_.owns(index, role);

        if (!level_.has_faces(node)) return role != Role::collider && parts->has_name(node.name);

        const std::string_view name = nodes_[level_.model->nearest_named(index)].name;
        const bool is_plain = role == Role::instance && !level_.owns(index, role);
        if (role != Role::collider && !is_plain && !parts->has_name(name)) return false;

        const Matrix into_prop = inverse(nodes_[placeholder].world) * node.world;
        return parts->has_mesh(name, role == Role::collider,
                               transformed(into_prop, level_.mesh_bounds_of(node)));
    }

    void mark(std::size_t index, std::size_t placeholder) {
        const auto [role, owner] = level_.roles[index];
        level_.roles[index] = {.role = Role::preview, .owner = placeholder};
        if (role != Role::collider) return;

        // A collider without a mesh of its own goes with those under it.
        colliders_.push_back(nodes_[owner].name);
        if (!level_.has_faces(nodes_[owner])) level_.roles[owner] = level_.roles[index];
    }

    LevelSource& level_;
    LevelAssets& assets_;
    const std::vector<ModelNode>& nodes_;
    std::map<std::string_view, std::optional<PropParts>> parts_; ///< By asset.
    std::vector<std::string> colliders_;
};

} // namespace

std::vector<std::string> mark_previews(LevelSource& level, LevelAssets& assets) {
    return PreviewMarker(level, assets).run();
}

} // namespace levelcook
