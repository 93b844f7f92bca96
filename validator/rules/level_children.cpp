// Meshes that take a role from their parent, and so are not drawn, though they were probably meant
// to be.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

namespace {

/// By the node that gives them their role.
std::map<std::size_t, std::vector<std::size_t>>
meshes_with_a_parents_role(const LevelSource& level) {
    std::map<std::size_t, std::vector<std::size_t>> children;
    for (std::size_t index = 0; index < level.roles.size(); ++index) {
        const auto [role, owner] = level.roles[index];
        const bool hides_children =
            role == Role::collider || role == Role::instance || role == Role::zone;
        const bool is_the_owners_mesh = level.model->nearest_named(index) == owner;
        if (hides_children && !is_the_owners_mesh && level.has_faces(level.model->nodes[index]))
            children[owner].push_back(index);
    }
    return children;
}

bool has_a_material(const LevelSource& level, std::size_t index) {
    const auto is_painted = [](const Primitive& primitive) { return primitive.material >= 0; };
    return std::ranges::any_of(level.mesh_of(level.model->nodes[index]).primitives, is_painted);
}

std::string_view fate_under(Role role) {
    if (role == Role::collider) return "part of that collider";
    return role == Role::zone ? "part of that zone" : "replaced by the prop";
}

} // namespace

void check_level_children(const LevelSource& level, Diagnostics& out) {
    const Model& model = *level.model;
    for (const auto& [owner, children] : meshes_with_a_parents_role(level)) {
        const Role role = level.roles[owner].role;

        // Parenting is also the way to make one collider or zone of several meshes, most of all
        // under an Empty. A material suggests that a mesh was meant to be seen.
        const auto is_painted = [&](std::size_t child) { return has_a_material(level, child); };
        const bool any_is_painted = std::ranges::any_of(children, is_painted);
        const bool is_a_group = role != Role::instance && !level.has_faces(model.nodes[owner]);
        if (is_a_group && !any_is_painted) continue;
        const bool is_a_mistake = role == Role::instance || (any_is_painted && !is_a_group);

        std::vector<std::string> names;
        names.reserve(children.size());
        for (const std::size_t child : children)
            names.push_back(model.nodes[model.nearest_named(child)].name);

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

} // namespace levelcook
