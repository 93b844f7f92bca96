#pragma once

#include <levelpack/levelpack.hpp>

namespace support {

/// Reads all that a pack offers and runs each kind of query, as a game might with a pack that was
/// never verified. The result depends on every byte read, so that no read is optimised away.
inline std::size_t exercise(const levelpack::Pack& pack) {
    using namespace levelpack;
    std::size_t total = 0;
    const auto take = [&](auto bytes) {
        if (!bytes.empty())
            total +=
                static_cast<std::size_t>(bytes.front()) + static_cast<std::size_t>(bytes.back());
    };
    for (const Member& section : pack.metadata().members())
        for (const Member& entry : section.value.members())
            take(entry.value["surface"].as_string(entry.key));
    for (const Node& node : pack.nodes())
        take(node.properties["metadata"].as_string(pack.find_node(node.name).value_or(node).type));
    for (const Node& node : pack.find_nodes("COL_"))
        take(node.name);
    for (const Collider& collider : pack.colliders())
        take(collider.surface);
    for (const Instance& instance : pack.instances())
        take(instance.asset_name);
    for (const Zone& zone : pack.zones())
        total += zone.contains({}) ? zone.data.members().size() : 0;
    for (const Spawn& spawn : pack.spawns())
        take(spawn.tag);
    for (const Asset& asset : pack.assets()) {
        take(std::as_bytes(pack.find_asset(asset.name).value_or(asset).transforms));
        for (const Draw& draw : asset.draws)
            take(pack.meshes()[draw.mesh].vertices);
    }
    for (const Mesh& mesh : pack.meshes())
        take(mesh.indices);
    for (const Material& material : pack.materials())
        take(material.name);
    for (const Texture& texture : pack.textures())
        take(texture.bytes);

    const Collision collision = pack.collision();
    const std::array<Ray, 4> rays{{{{5, -5, 9}, {0, 0, -1}},
                                   {{-9, -9, 1}, {1, 1, 0}},
                                   {{5, 9, 5}, {0, -1, 0}},
                                   {{-3, 1, 2}, {1, -0.5F, -0.1F}}}};
    std::array<std::optional<RayHit>, 4> hits;
    std::array<Contact, 4> contacts;
    collision.cast_rays(rays, hits);
    for (const Ray& ray : rays) {
        take(collision.cast_ray(ray).value_or(RayHit{}).object);
        take(collision.sweep_sphere({ray.origin, 0.5F}, {ray.direction})
                 .value_or(SweepHit{})
                 .surface);
        total += collision.any_hit(ray) ? 1 : 0;
    }
    take(collision.closest_point({5, -4, 1}).value_or(ClosestPoint{}).object);
    total += collision.overlap_box({{5, -5, 0}, {2, 2, 2}}, contacts) +
             collision.overlap_capsule({{}, {0, 0, 1}, 1}, contacts);
    total += collision.triangles({0, -1}).size() + collision.triangles({-1, 0}).size();
    return total +
           (move_and_slide(collision, {{3.5F, 5, 0}, {1, 0, -1}, pack.player()}).ground ? 1 : 0);
}

} // namespace support
