#include "cooker/reports/pack_facts.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/value.hpp>

#include <algorithm>

namespace levelcook {

using namespace levelpack;

std::uint64_t collision_triangles(const Pack& pack) {
    std::uint64_t total = 0;
    for (const Collider& collider : pack.colliders())
        total += collider.triangle_count;
    return total;
}

SolidInstances solid_instances(const Pack& pack) {
    SolidInstances solid;
    for (const Instance& instance : pack.instances()) {
        if (!instance.collides) continue;
        ++solid.count;
        solid.triangles += pack.assets()[instance.asset].collision_triangles;
    }
    return solid;
}

std::uint64_t collision_bytes(const Pack& pack) {
    const bool props_collide = std::ranges::any_of(pack.instances(), &Instance::collides);

    std::uint64_t total = 0;
    for (const Section& section : pack.sections()) {
        const bool is_collision =
            section.name == "trees" || section.name == "tree_data" || section.name == "colliders";
        const bool is_solid_props = props_collide && section.name == "instances";
        if (is_collision || is_solid_props) total += section.bytes;
    }
    return total;
}

std::string_view name_of(PackKind kind) {
    if (kind == PackKind::shared) return "shared";
    return kind == PackKind::level ? "level" : "scene";
}

std::string title_of(const Pack& pack) {
    const Value metadata = pack.metadata();
    const bool is_level = pack.kind() == PackKind::level;
    const Value title = is_level ? metadata["level"]["name"] : metadata["sceneName"];
    return std::string(title.as_string());
}

} // namespace levelcook
