// Objects whose names were probably meant to mean something.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_assets.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_model.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/near_misses.hpp"
#include "validator/level/roles.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// With its transform applied, an object stands at the origin, and only its mesh says where it is.
Location where_it_is_seen(const LevelModel& imported, const ModelNode& node) {
    const bool has_transform_applied = node.mesh >= 0 && node.world.origin == Vec3d{};
    if (!has_transform_applied) return imported.model->at(node);

    const Bounds bounds =
        transformed(node.world, imported.mesh_bounds[static_cast<std::size_t>(node.mesh)]);
    return imported.model->at(node).about(node.name, bounds.center());
}

/// Otherwise either the model has its spawn, or the report of a missing one names the near miss.
bool takes_spawn_from_metadata(const LevelSource& level) {
    const auto& nodes = level.model->nodes;
    const bool has_marker = std::ranges::find(nodes, kSpawnName, &ModelNode::name) != nodes.end();
    return !has_marker && level.metadata.root["spawn"]["position"];
}

/// The scenery of a level's model or of a prop's.
class SceneryNames {
public:
    SceneryNames(const LevelModel& imported, std::span<const Assignment> roles,
                 std::span<const Convention> conventions, Diagnostics& out)
        : imported_(imported), model_(*imported.model), conventions_(conventions), out_(out) {
        for (std::size_t index = 0; index < roles.size(); ++index) {
            if (roles[index].role == Role::scenery) continue;
            meshes_with_a_role_.insert(model_.nodes[index].mesh);
            names_with_a_role_.insert(text::base_name(model_.nodes[index].name));
        }
    }

    void report(const ModelNode& node, const NearMiss& miss) const {
        out_.add(Code::name_near_miss, where_it_is_seen(imported_, node),
                 fmt::format("{} {}", quote(node.name), miss.problem),
                 Advice{"rename it to " + quote(miss.meant),
                        rename_objects(model_.file, {node.name}, miss.meant)});
    }

    /// Whether it found the name of the object itself wrong.
    bool check(const ModelNode& node) const {
        check_groups(node);
        if (const auto miss = find_prefix_near_miss(node.name, conventions_)) {
            report(node, *miss);
            return true;
        }

        const std::string advice =
            "to make it one, start its name with " + quote(collider_prefix());
        if (follows_other_convention(node.name)) {
            out_.add(Code::name_other_convention, model_.at(node),
                     quote(node.name) + " is named like a collider, but here it is scenery",
                     advice);
        } else if (const auto mesh = mesh_named_as_collider(node)) {
            out_.add(Code::name_other_convention, model_.at(node),
                     fmt::format(
                         "the mesh of {} is named {}, but only an object's name makes a collider",
                         quote(node.name), quote(*mesh)),
                     advice);
        }
        return false;
    }

private:
    [[nodiscard]] std::string_view collider_prefix() const { return conventions_.front().prefix; }

    /// A drawn twin shares its collider's mesh, or has a copy of it, which is no mistake.
    [[nodiscard]] std::optional<std::string> mesh_named_as_collider(const ModelNode& node) const {
        if (node.mesh < 0 || meshes_with_a_role_.contains(node.mesh)) return std::nullopt;
        const std::string& name = model_.meshes[static_cast<std::size_t>(node.mesh)].name;
        if (!name.starts_with(collider_prefix()) ||
            names_with_a_role_.contains(text::base_name(name)))
            return std::nullopt;
        return name;
    }

    void check_groups(const ModelNode& node) const {
        for (const std::string& group : node.groups) {
            const bool has_a_role = role_named(group, {collider_prefix()}) != Role::scenery;
            const bool is_named_after_object = group.starts_with(node.name) && !node.name.empty();
            const bool looks_meant =
                find_prefix_near_miss(group, conventions_) || follows_other_convention(group);
            if (!has_a_role && (!looks_meant || is_named_after_object)) continue;

            out_.add(Code::name_near_miss, where_it_is_seen(imported_, node),
                     fmt::format("{} is only a group in the object {}, so its name has no effect",
                                 quote(group), quote(node.name)),
                     "make it an object of its own: in the file, an 'o' line and not a 'g' line");
        }
    }

    const LevelModel& imported_;
    const Model& model_;
    std::span<const Convention> conventions_; ///< The colliders' comes first.
    Diagnostics& out_;
    std::set<int> meshes_with_a_role_;
    std::set<std::string_view> names_with_a_role_;
};

} // namespace

void check_level_names(const LevelSource& level, Diagnostics& out) {
    const LevelModel imported{level.model, level.mesh_bounds};
    const auto conventions = conventions_of(level.metadata);
    const SceneryNames names(imported, level.roles, conventions, out);
    const bool spawn_is_in_metadata = takes_spawn_from_metadata(level);

    for (std::size_t index = 0; index < level.roles.size(); ++index) {
        const ModelNode& node = level.model->nodes[index];
        if (level.roles[index].role != Role::scenery || names.check(node)) continue;
        if (spawn_is_in_metadata && resembles_spawn_name(node.name)) {
            names.report(node, {.meant = std::string(kSpawnName),
                                .problem = "is not the spawn: spawn.position is used instead"});
        }
    }
}

void check_prop_names(const LevelSource& level, const AssembledLevel& assembled, Diagnostics& out) {
    const auto is_listed = [](std::string_view /*name*/) { return false; };
    const std::array conventions{
        Convention{kUsualPrefix, "will not collide", is_listed},
        Convention{level.metadata.collider_prefix, "will not collide", is_listed}};

    for (const LevelModel& prop : assembled.prop_models) {
        const std::vector<Assignment> roles = roles_in_prop(*prop.model, level.metadata);
        const SceneryNames names(prop, roles, conventions, out);
        for (std::size_t index = 0; index < roles.size(); ++index) {
            const ModelNode& node = prop.model->nodes[index];
            const auto [role, owner] = roles[index];
            if (role == Role::scenery) names.check(node);

            const bool works_only_in_level = role == Role::instance || role == Role::zone;
            if (!works_only_in_level || owner != index) continue;
            out.add(Code::placeholder_in_prop, prop.model->at(node),
                    quote(node.name) + " is inside a prop, where it has no effect and is not drawn",
                    "move it to the level's model, or rename it");
        }
    }
}

} // namespace levelcook
