#include "validator/level/fixtures.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace levelcook {
namespace {

/// Blender 3 puts a light or a camera on a child of its object, such as `Lamp_Orientation`.
std::size_t object_of(const Model& model, std::size_t node) {
    const ModelNode& holder = model.nodes[node];
    if (holder.parent < 0) return node;

    const auto parent = static_cast<std::size_t>(holder.parent);
    const bool only_turns_it = holder.name == model.nodes[parent].name + "_Orientation";
    return only_turns_it ? parent : model.nearest_named(node);
}

template <class T>
std::vector<Fixture<T>> placed(const std::vector<T>& all, const Model& model,
                               std::span<const Assignment> roles) {
    std::vector<Fixture<T>> fixtures;
    for (T values : all) {
        const auto node = static_cast<std::size_t>(values.node);
        const std::size_t object = object_of(model, node);
        const Role role = roles[object].role;
        if (role == Role::preview || role == Role::overlay) continue;

        values.node = static_cast<std::int32_t>(object);
        fixtures.push_back({values, model.nodes[object].name, model.nodes[node].world});
    }
    return fixtures;
}

template <class T>
void add_copies(const std::vector<Fixture<T>>& of_asset, const AssembledInstance& instance,
                std::size_t index, std::vector<Fixture<T>>& all) {
    for (Fixture<T> fixture : of_asset) {
        fixture.values.node = instance.node;
        fixture.transform = instance.transform * fixture.transform;
        fixture.instance = static_cast<int>(index);
        all.push_back(std::move(fixture));
    }
}

} // namespace

Fixtures fixtures_of(const Model& model, std::span<const Assignment> roles) {
    return {placed(model.lights, model, roles), placed(model.cameras, model, roles)};
}

void add_fixtures_of_props(Assembly& assembly) {
    for (std::size_t index = 0; index < assembly.instances.size(); ++index) {
        const AssembledInstance& instance = assembly.instances[index];
        const Fixtures& inside = assembly.assets[instance.asset].fixtures;
        add_copies(inside.lights, instance, index, assembly.fixtures.lights);
        add_copies(inside.cameras, instance, index, assembly.fixtures.cameras);
    }
}

} // namespace levelcook
