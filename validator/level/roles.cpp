#include "validator/level/roles.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/spelling.hpp"
#include "validator/import/model.hpp"

#include <cassert>

namespace levelcook {

using namespace levelpack;

namespace {

Role role_named(std::string_view name, std::initializer_list<std::string_view> collider_prefixes) {
    if (name.starts_with(kInstancePrefix)) return Role::instance;
    if (name.starts_with(kZonePrefix)) return Role::zone;
    if (text::base_name(name) == kSpawnName) return Role::spawn;
    for (const std::string_view prefix : collider_prefixes) {
        if (name.starts_with(prefix)) return Role::collider;
    }
    return Role::scenery;
}

} // namespace

std::vector<Assignment> assign_roles(const Model& model,
                                     std::initializer_list<std::string_view> collider_prefixes) {
    std::vector<Assignment> roles;
    roles.reserve(model.nodes.size());
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        Assignment assigned{.role = role_named(node.name, collider_prefixes), .owner = index};

        if (assigned.role == Role::scenery && node.parent >= 0) {
            const auto parent = static_cast<std::size_t>(node.parent);
            assert(parent < index);
            if (roles[parent].role != Role::scenery || node.name.empty()) assigned = roles[parent];
        }
        roles.push_back(assigned);
    }
    return roles;
}

std::string_view subject_of(std::string_view name) {
    const std::string_view after_prefix = name.substr(name.find('_') + 1);
    return text::base_name(after_prefix);
}

bool resembles_spawn_name(std::string_view name) {
    constexpr std::size_t kMostEdits = 2; // enough for "Spawn_Points"
    return edit_distance(name, kSpawnName, kMostEdits) <= kMostEdits;
}

} // namespace levelcook
