// Meshes that take a role from their parent, and so are not drawn, though they were probably meant
// to be.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_assets.hpp"
#include "validator/level/level_model.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

namespace {

bool has_faces(const Model& model, std::size_t node) {
    const int mesh = model.nodes[node].mesh;
    return mesh >= 0 && !model.meshes[static_cast<std::size_t>(mesh)].primitives.empty();
}

bool has_a_material(const Model& model, std::size_t node) {
    const ModelMesh& mesh = model.meshes[static_cast<std::size_t>(model.nodes[node].mesh)];
    return std::ranges::any_of(mesh.primitives,
                               [](const Primitive& each) { return each.material >= 0; });
}

/// By the node that gives them their role. The spawn's have a rule of their own.
std::map<std::size_t, std::vector<std::size_t>>
meshes_with_a_parents_role(const Model& model, std::span<const Assignment> roles) {
    std::map<std::size_t, std::vector<std::size_t>> children;
    for (std::size_t index = 0; index < roles.size(); ++index) {
        const auto [role, owner] = roles[index];
        if (role == Role::scenery || role == Role::spawn || role == Role::preview) continue;
        const bool is_the_owners_mesh = model.nearest_named(index) == owner;
        if (!is_the_owners_mesh && has_faces(model, index)) children[owner].push_back(index);
    }
    return children;
}

std::string_view fate_under(Role role) {
    if (role == Role::collider) return "part of that collider";
    if (role == Role::overlay) return "left out with it";
    return role == Role::zone ? "part of that zone" : "replaced by the prop";
}

void check_children(const Model& model, std::span<const Assignment> roles, Diagnostics& out) {
    for (const auto& [owner, children] : meshes_with_a_parents_role(model, roles)) {
        const Role role = roles[owner].role;

        // Parenting is also the way to make one collider or zone of several meshes, most of all
        // under an Empty. A material suggests that a mesh was meant to be seen.
        const auto is_painted = [&](std::size_t child) { return has_a_material(model, child); };
        const bool any_is_painted = std::ranges::any_of(children, is_painted);
        const bool takes_meshes = role == Role::collider || role == Role::zone;
        const bool is_a_group = takes_meshes && !has_faces(model, owner);
        if (is_a_group && !any_is_painted) continue;
        const bool is_a_mistake = !takes_meshes || (any_is_painted && !is_a_group);

        std::vector<std::string> names;
        names.reserve(children.size());
        for (const std::size_t child : children)
            names.push_back(model.nodes[model.nearest_named(child)].name);
        names.erase(std::ranges::unique(names).begin(), names.end()); // scattered copies

        const bool is_one = names.size() == 1;
        out.add(is_a_mistake ? Code::child_not_drawn : Code::child_takes_role,
                model.at(model.nodes[model.nearest_named(children.front())]),
                fmt::format("{} will not be drawn: as {} of {}, {} {}",
                            quote_list(names, names.size()), is_one ? "a child" : "children",
                            quote(model.nodes[owner].name), is_one ? "it is" : "they are",
                            fate_under(role)),
                "to draw an object, clear its parent (Alt+P, keeping the transform), or make it "
                "the parent");
    }
}

} // namespace

void check_level_children(const LevelSource& level, const AssembledLevel& assembled,
                          Diagnostics& out) {
    check_children(*level.model, level.roles, out);
    for (const LevelModel& prop : assembled.prop_models)
        check_children(*prop.model, roles_in_prop(*prop.model, level.metadata), out);
}

} // namespace levelcook
