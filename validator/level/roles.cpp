#include "validator/level/roles.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/spelling.hpp"
#include "validator/import/model.hpp"

#include <cassert>
#include <string>

namespace levelcook {

using namespace levelpack;

Role role_named(std::string_view name, std::initializer_list<std::string_view> collider_prefixes) {
    if (name.starts_with(kOverlayPrefix)) return Role::overlay;
    if (name.starts_with(kInstancePrefix)) return Role::instance;
    if (name.starts_with(kZonePrefix)) return Role::zone;
    if (text::base_name(name) == kSpawnName) return Role::spawn;
    for (const std::string_view prefix : collider_prefixes) {
        if (name.starts_with(prefix)) return Role::collider;
    }
    return Role::scenery;
}

void settle_group_names(Model& model, std::initializer_list<std::string_view> collider_prefixes) {
    for (ModelNode& node : model.nodes) {
        if (!node.is_group_list) continue;

        std::string_view rest = node.name;
        std::string_view word = take_word(rest);
        if (role_named(node.name, collider_prefixes) != Role::scenery) continue;
        while (!word.empty() && role_named(word, collider_prefixes) == Role::scenery)
            word = take_word(rest);
        if (!word.empty()) node.name = std::string(word);
    }
}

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
