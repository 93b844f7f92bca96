#include "validator/level/roles.hpp"

namespace levelcook {

using namespace levelpack;

std::vector<Assignment> assign_roles(const Model& model,
                                     std::initializer_list<std::string_view> collider_prefixes) {
    std::vector<Assignment> roles;
    roles.reserve(model.nodes.size());
    for (const ModelNode& node : model.nodes) {
        const std::string_view name = node.name;
        Assignment own{Role::scenery, roles.size()};
        if (name.starts_with(kInstancePrefix))
            own.role = Role::instance;
        else if (name.starts_with(kZonePrefix))
            own.role = Role::zone;
        else if (text::base_name(name) == kSpawnName)
            own.role = Role::spawn;
        else if (std::ranges::any_of(collider_prefixes, [&](std::string_view prefix) {
                     return name.starts_with(prefix);
                 }))
            own.role = Role::collider;
        if (own.role == Role::scenery && node.parent >= 0) {
            const Assignment inherited = roles[static_cast<std::size_t>(node.parent)];
            if (inherited.role != Role::scenery || name.empty()) own = inherited;
        }
        roles.push_back(own);
    }
    return roles;
}

std::string_view subject_of(std::string_view name) {
    return text::base_name(name.substr(name.find('_') + 1));
}

} // namespace levelcook
