#include "validator/playtest/findings/drawn.hpp"

#include "validator/base/wording.hpp"
#include "validator/level/node_tree.hpp"

#include <levelpack/gameplay.hpp>

#include <algorithm>
#include <map>

namespace levelcook {

using namespace levelpack;

namespace {

std::vector<bool> passable_nodes(const Survey& survey) {
    std::vector<bool> is_passable(survey.assembly.nodes.size());
    if (survey.pack.marks().empty()) return is_passable;

    for (const Mark& mark : survey.pack.marks()) {
        const bool is_to_take = (mark.needed || mark.goal) && !mark.door;
        is_passable[static_cast<std::size_t>(mark.node)] =
            mark.passable || mark.ladder || is_to_take;
    }
    const NodeTree tree(survey.assembly.nodes);
    for (const int node : tree.order()) {
        const int parent = survey.assembly.node_at(node).parent;
        if (parent >= 0 && is_passable[static_cast<std::size_t>(parent)])
            is_passable[static_cast<std::size_t>(node)] = true;
    }
    return is_passable;
}

} // namespace

std::vector<Drawn> drawn_parts(const Survey& survey) {
    const Assembly& assembly = survey.assembly;
    const std::vector<bool> is_passable = passable_nodes(survey);
    const Bounds near = grown(survey.extent(), survey.stage.body.height);
    std::map<const ModelMesh*, Bounds> mesh_bounds;

    std::vector<Drawn> drawn;
    const auto add = [&](const Part& part, const Matrix& transform, int node,
                         const AssembledInstance* instance) {
        if (node >= 0 && is_passable[static_cast<std::size_t>(node)]) return;
        const auto [entry, is_new] = mesh_bounds.try_emplace(&part.geometry());
        if (is_new) entry->second = part.geometry().bounds();
        if (overlap(survey.frame.convert(transformed(transform, entry->second)), near))
            drawn.push_back({&part, transform.as<float>(), node, instance});
    };
    for (const Part& part : assembly.parts)
        add(part, part.transform, part.node, nullptr);
    for (const AssembledInstance& instance : assembly.instances)
        for (const Part& part : assembly.assets[instance.asset].parts)
            if (instance.drawn)
                add(part, instance.transform * part.transform, instance.node, &instance);
    return drawn;
}

std::string name_of_drawn(const Survey& survey, int node) {
    const bool has_name = node >= 0 && !survey.assembly.node_at(node).name.empty();
    return has_name ? quote(survey.assembly.node_at(node).name) : "a mesh";
}

bool is_in_a_liquid(const Survey& survey, Vec3 point) {
    const Vec3 feet = point - kUp * survey.stage.body.step;
    return std::ranges::any_of(survey.stage.things_near({feet, feet}), [&](ThingId id) {
        const Thing& thing = survey.stage.things[id];
        return (thing.is_water || thing.kills) && survey.stage.touches(id, feet);
    });
}

} // namespace levelcook
