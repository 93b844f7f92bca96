#include "validator/level/unrendered.hpp"

#include "validator/base/data.hpp"
#include "validator/level/markup/mark_values.hpp"
#include "validator/level/near_misses.hpp"
#include "validator/level/roles.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace levelcook {
namespace {

/// Any of them may be an object's name.
void gather_texts(const Data& data, std::set<std::string>& texts) {
    if (data.is_string()) {
        texts.insert(data.text);
        for (std::string& word : split_list(data.text))
            texts.insert(std::move(word));
    }
    for (const Data& child : data.children)
        gather_texts(child, texts);
}

std::vector<bool> choose_kept(const Model& model, const LevelMetadata& metadata,
                              std::initializer_list<std::string_view> collider_prefixes) {
    std::set<std::string> mentioned;
    for (const ModelNode& node : model.nodes)
        gather_texts(node.properties, mentioned);
    gather_texts(Data::from(metadata.root), mentioned);

    const std::vector<Assignment> roles = assign_roles(model, collider_prefixes);
    const auto conventions = conventions_of(metadata);
    const auto is_wanted = [&](std::size_t index) {
        const ModelNode& node = model.nodes[index];
        if (node.helper == Helper::none || node.mesh < 0) return true;
        if (is_meant_for_the_game(node, metadata, collider_prefixes) ||
            mentioned.contains(node.name))
            return true;
        if (node.helper == Helper::cutter) return false; // whose child it may be

        // A slip in a collider's name is reported, and so must stay.
        return roles[index].role != Role::scenery || !node.properties.children.empty() ||
               find_prefix_near_miss(node.name, conventions) ||
               follows_other_convention(node.name) || resembles_spawn_name(node.name);
    };

    std::vector<bool> is_kept(model.nodes.size());
    for (std::size_t remaining = model.nodes.size(); remaining > 0; --remaining) {
        const std::size_t index = remaining - 1;
        if (!is_kept[index] && !is_wanted(index)) continue;
        is_kept[index] = true;
        const int parent = model.nodes[index].parent;
        if (parent >= 0) is_kept[static_cast<std::size_t>(parent)] = true;
    }
    return is_kept;
}

/// What is removed has no light or camera, and no child that is kept.
void keep_only(Model& model, const std::vector<bool>& is_kept) {
    std::vector<int> new_index(model.nodes.size(), -1);
    const auto renumber = [&]<class Index>(Index& node) {
        node = static_cast<Index>(new_index[static_cast<std::size_t>(node)]);
    };

    std::vector<ModelNode> kept;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        if (!is_kept[index]) continue;
        new_index[index] = static_cast<int>(kept.size());
        kept.push_back(std::move(model.nodes[index]));
        if (kept.back().parent >= 0) renumber(kept.back().parent);
    }
    model.nodes = std::move(kept);

    std::erase_if(model.motions, [&](const ModelMotion& motion) { return !is_kept[motion.node]; });
    for (ModelMotion& motion : model.motions)
        renumber(motion.node);
    for (levelpack::Light& light : model.lights)
        renumber(light.node);
    for (levelpack::Camera& camera : model.cameras)
        renumber(camera.node);
}

} // namespace

bool is_meant_for_the_game(const ModelNode& node, const LevelMetadata& metadata,
                           std::initializer_list<std::string_view> collider_prefixes) {
    const auto is_ours = [](const Data& property) {
        return property.key.starts_with(kMarkPrefix) || property.key == kTagProperty;
    };
    const Role role = role_named(node.name, collider_prefixes);
    return (role != Role::scenery && role != Role::overlay) || metadata.objects.has(node.name) ||
           std::ranges::any_of(node.properties.children, is_ours);
}

void remove_unrendered(Model& model, const LevelMetadata& metadata,
                       std::initializer_list<std::string_view> collider_prefixes) {
    const auto is_rendered = [](const ModelNode& node) { return node.helper == Helper::none; };
    if (!std::ranges::all_of(model.nodes, is_rendered))
        keep_only(model, choose_kept(model, metadata, collider_prefixes));
}

} // namespace levelcook
