#include "runtime-loader/c/calls.hpp"

#include <levelpack/gameplay.hpp>

#include <cstdint>
#include <span>

using namespace levelpack;
using namespace levelpack::c_api;

lpk_zone c_api::to_zone(const Zone& zone) {
    return {.name = to_c(zone.name),
            .node = zone.node,
            .shape = static_cast<int32_t>(zone.shape),
            .transform = to_c(zone.transform),
            .data = to_c(zone.data)};
}

namespace {

lpk_indices to_indices(std::span<const std::uint32_t> indices) {
    return {indices.data(), indices.size()};
}

lpk_node to_node(const Node& node) {
    return {.index = node.index,
            .parent = node.parent,
            .name = to_c(node.name),
            .type = to_c(node.type),
            .transform = to_c(node.transform),
            .rotation = to_c(node.rotation),
            .euler = to_c(node.euler),
            .scale = to_c(node.scale),
            .properties = to_c(node.properties),
            .model_path = to_c(node.model_path),
            .material_path = to_c(node.material_path)};
}

lpk_collider to_collider(const Collider& collider) {
    return {.name = to_c(collider.name),
            .surface = to_c(collider.surface),
            .mask = collider.mask,
            .triangle_count = collider.triangle_count,
            .bounds = to_c(collider.bounds)};
}

lpk_asset to_asset(const Asset& asset) {
    return {.name = to_c(asset.name),
            .draw_count = asset.draws.size(),
            .node_count = asset.nodes.size(),
            .transforms = reinterpret_cast<const lpk_transform*>(asset.transforms.data()),
            .transform_count = asset.transforms.size(),
            .first_instance = asset.first_instance,
            .instance_count = asset.instance_count,
            .collision_triangles = asset.collision_triangles,
            .bounds = to_c(asset.bounds),
            .scale = to_c(asset.scale),
            .placeholder = asset.placeholder};
}

lpk_instance to_instance(const Instance& instance) {
    return {.name = to_c(instance.name),
            .surface = to_c(instance.surface),
            .asset = instance.asset,
            .node = instance.node,
            .mask = instance.mask,
            .transform = to_c(instance.transform),
            .rotation = to_c(instance.rotation),
            .scale = to_c(instance.scale),
            .drawn = instance.drawn,
            .collides = instance.collides};
}

lpk_spawn to_spawn(const Spawn& spawn) {
    return {.name = to_c(spawn.name),
            .tag = to_c(spawn.tag),
            .node = spawn.node,
            .priority = spawn.priority,
            .position = to_c(spawn.position),
            .rotation = to_c(spawn.rotation),
            .facing = to_c(spawn.facing),
            .position_with_offset = to_c(spawn.position_with_offset),
            .enabled = spawn.enabled};
}

lpk_camera to_camera(const Camera& camera) {
    return {.name = to_c(camera.name),
            .node = camera.node,
            .instance = camera.instance,
            .position = to_c(camera.position),
            .rotation = to_c(camera.rotation),
            .direction = to_c(camera.direction),
            .fov = camera.fov,
            .near_plane = camera.near_plane,
            .far_plane = camera.far_plane,
            .view_height = camera.view_height,
            .is_main = camera.is_main};
}

lpk_light to_light(const Light& light) {
    return {.name = to_c(light.name),
            .node = light.node,
            .instance = light.instance,
            .position = to_c(light.position),
            .rotation = to_c(light.rotation),
            .direction = to_c(light.direction),
            .kind = static_cast<int32_t>(light.kind),
            .color = to_c(light.color),
            .intensity = light.intensity,
            .range = light.range,
            .spot_angle = light.spot_angle,
            .inner_spot_angle = light.inner_spot_angle};
}

lpk_body to_body(const Body& body) {
    return {.name = to_c(body.name),
            .node = body.node,
            .parent = body.parent,
            .rest = to_c(body.rest),
            .bounds = to_c(body.bounds),
            .colliders = to_indices(body.colliders),
            .instances = to_indices(body.instances),
            .zones = to_indices(body.zones),
            .draws = to_indices(body.draws),
            .duration = body.duration()};
}

lpk_mark to_mark(const Mark& mark) {
    return {.name = to_c(mark.name),
            .node = mark.node,
            .body = mark.body,
            .bounds = to_c(mark.bounds),
            .needs = to_indices(mark.needs),
            .exit = to_c(mark.exit),
            .arrive = to_c(mark.arrive),
            .teleport = mark.teleport,
            .door = mark.door,
            .ladder = mark.ladder,
            .kill = mark.kill,
            .swim = mark.swim,
            .goal = mark.goal,
            .passable = mark.passable,
            .needed = mark.needed};
}

lpk_path to_path(const Path& path) {
    return {.name = to_c(path.name),
            .points = reinterpret_cast<const lpk_vec3*>(path.points.data()),
            .point_count = path.points.size(),
            .node = path.node,
            .closed = path.closed};
}

} // namespace

size_t lpk_pack_node_count(const lpk_pack* pack) { return size_of(pack, &Pack::nodes); }
lpk_status lpk_pack_get_node(const lpk_pack* pack, size_t index, lpk_node* node) {
    return give(pack, &Pack::nodes, index, node, to_node);
}

size_t lpk_pack_collider_count(const lpk_pack* pack) { return size_of(pack, &Pack::colliders); }
lpk_status lpk_pack_get_collider(const lpk_pack* pack, size_t index, lpk_collider* collider) {
    return give(pack, &Pack::colliders, index, collider, to_collider);
}

size_t lpk_pack_asset_count(const lpk_pack* pack) { return size_of(pack, &Pack::assets); }
lpk_status lpk_pack_get_asset(const lpk_pack* pack, size_t index, lpk_asset* asset) {
    return give(pack, &Pack::assets, index, asset, to_asset);
}

size_t lpk_pack_instance_count(const lpk_pack* pack) { return size_of(pack, &Pack::instances); }
lpk_status lpk_pack_get_instance(const lpk_pack* pack, size_t index, lpk_instance* instance) {
    return give(pack, &Pack::instances, index, instance, to_instance);
}

size_t lpk_pack_spawn_count(const lpk_pack* pack) { return size_of(pack, &Pack::spawns); }
lpk_status lpk_pack_get_spawn(const lpk_pack* pack, size_t index, lpk_spawn* spawn) {
    return give(pack, &Pack::spawns, index, spawn, to_spawn);
}

size_t lpk_pack_zone_count(const lpk_pack* pack) { return size_of(pack, &Pack::zones); }
lpk_status lpk_pack_get_zone(const lpk_pack* pack, size_t index, lpk_zone* zone) {
    return give(pack, &Pack::zones, index, zone, to_zone);
}

size_t lpk_pack_camera_count(const lpk_pack* pack) { return size_of(pack, &Pack::cameras); }
lpk_status lpk_pack_get_camera(const lpk_pack* pack, size_t index, lpk_camera* camera) {
    return give(pack, &Pack::cameras, index, camera, to_camera);
}

size_t lpk_pack_light_count(const lpk_pack* pack) { return size_of(pack, &Pack::lights); }
lpk_status lpk_pack_get_light(const lpk_pack* pack, size_t index, lpk_light* light) {
    return give(pack, &Pack::lights, index, light, to_light);
}

size_t lpk_pack_body_count(const lpk_pack* pack) { return size_of(pack, &Pack::bodies); }
lpk_status lpk_pack_get_body(const lpk_pack* pack, size_t index, lpk_body* body) {
    return give(pack, &Pack::bodies, index, body, to_body);
}

size_t lpk_pack_mark_count(const lpk_pack* pack) { return size_of(pack, &Pack::marks); }
lpk_status lpk_pack_get_mark(const lpk_pack* pack, size_t index, lpk_mark* mark) {
    return give(pack, &Pack::marks, index, mark, to_mark);
}

size_t lpk_pack_path_count(const lpk_pack* pack) { return size_of(pack, &Pack::paths); }
lpk_status lpk_pack_get_path(const lpk_pack* pack, size_t index, lpk_path* path) {
    return give(pack, &Pack::paths, index, path, to_path);
}

lpk_status lpk_pack_get_asset_node(const lpk_pack* pack, size_t asset, size_t index,
                                   lpk_node* node) {
    if (pack == nullptr) return fail_on_null();
    return give(pack->pack->assets()[asset].nodes, index, node, to_node);
}

lpk_status lpk_pack_find_spawn(const lpk_pack* pack, lpk_spawn* spawn) {
    if (any_is_null(pack, spawn)) return fail_on_null();
    return give_if_any(pack->pack->spawn(), *spawn, to_spawn);
}

lpk_status lpk_pack_find_node(const lpk_pack* pack, const char* name, lpk_node* node) {
    if (any_is_null(pack, name, node)) return fail_on_null();
    return give_if_any(pack->pack->find_node(name), *node, to_node);
}

lpk_status lpk_pack_find_mark(const lpk_pack* pack, int32_t node, lpk_mark* mark) {
    if (any_is_null(pack, mark)) return fail_on_null();
    return give_if_any(pack->pack->find_mark(node), *mark, to_mark);
}
