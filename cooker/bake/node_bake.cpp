#include "cooker/bake/node_bake.hpp"

#include "cooker/bake/pack_draft.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/level/assembly.hpp"

#include <levelpack/contents.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

format::NodeRecord record_of(const AssembledNode& node, PackDraft& draft) {
    return {.name = draft.add_text(node.name),
            .type = draft.add_text(node.type),
            .model_path = draft.add_text(node.model_path),
            .material_path = draft.add_text(node.material_path),
            .parent = node.parent,
            .properties = draft.add_value(node.properties),
            .rotation = node.rotation,
            .euler = node.euler,
            .scale = node.scale,
            .transform = node.transform.as<float>()};
}

void bake_nodes(const Assembly& assembly, PackDraft& draft) {
    draft.nodes.reserve(assembly.nodes.size());
    for (const AssembledNode& node : assembly.nodes)
        draft.nodes.push_back(record_of(node, draft));

    // The draft's copies of the names lie side by side, and so sort faster than the assembly's.
    std::vector<std::pair<std::string_view, std::uint32_t>> names;
    names.reserve(draft.nodes.size());
    for (const format::NodeRecord& node : draft.nodes) {
        const std::string_view name(draft.strings.data() + node.name.offset, node.name.size);
        names.emplace_back(name, size_of(names));
    }
    std::stable_sort(names.begin(), names.end()); // a merge sort: quick on names nearly in order
    for (const auto& [name, index] : names)
        draft.node_order.push_back(index);
}

void bake_markers(const Assembly& assembly, PackDraft& draft) {
    for (const AssembledSpawn& spawn : assembly.spawns) {
        draft.spawns.push_back({.name = draft.add_text(spawn.name),
                                .tag = draft.add_text(spawn.tag),
                                .node = spawn.node,
                                .priority = spawn.priority,
                                .enabled = spawn.enabled ? 1U : 0U,
                                .position = spawn.position,
                                .rotation = spawn.rotation,
                                .position_with_offset = spawn.position + spawn.offset});
    }
    for (const AssembledZone& zone : assembly.zones) {
        draft.zones.push_back({.name = draft.add_text(zone.name),
                               .node = zone.node,
                               .shape = static_cast<std::uint32_t>(zone.shape),
                               .transform = zone.transform.as<float>()});
    }
    for (const Camera& camera : assembly.cameras)
        draft.cameras.push_back(record_of(camera));
    for (const Light& light : assembly.lights)
        draft.lights.push_back(record_of(light));
}

format::CameraRecord record_of(const Camera& camera) {
    return {.node = camera.node,
            .fov = camera.fov,
            .near_plane = camera.near_plane,
            .far_plane = camera.far_plane,
            .is_main = camera.is_main ? 1U : 0U};
}

format::LightRecord record_of(const Light& light) {
    return {.node = light.node,
            .kind = static_cast<std::uint32_t>(light.kind),
            .color = light.color,
            .intensity = light.intensity,
            .range = light.range,
            .spot_angle = light.spot_angle};
}

} // namespace levelcook
