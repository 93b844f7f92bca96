#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/handles.hpp"
#include "runtime-loader/python/binding/records.hpp"
#include "runtime-loader/python/binding/views.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/render.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace levelpack::python {
namespace {

constexpr std::array kLightKindNames{"directional", "point", "spot"};
constexpr std::array kWrapNames{"repeat", "clamp", "mirror"};
constexpr std::array kAlphaModeNames{"opaque", "mask", "blend"};

void add_bounds(py::dict& fields, const Bounds& bounds) {
    fields["min"] = bounds.min;
    fields["max"] = bounds.max;
}

template <class LightOrCamera> void add_place(py::dict& fields, const LightOrCamera& fixture) {
    fields["name"] = to_python(fixture.name);
    fields["instance"] = fixture.instance;
    fields["position"] = fixture.position;
    fields["rotation"] = to_python(fixture.rotation);
    fields["direction"] = fixture.direction;
}

template <std::size_t Count> py::tuple to_tuple(const std::array<float, Count>& numbers) {
    return py::tuple(py::cast(numbers));
}

py::bytes to_bytes(const ContentId& id) {
    return {reinterpret_cast<const char*>(id.data()), id.size()};
}

py::object layout_record(const VertexLayout& layout) {
    py::dict fields;
    fields["stride"] = layout.stride;
    fields["position"] = layout.position;
    fields["normal"] = layout.normal;
    fields["uv0"] = layout.uv0;
    fields["uv1"] = layout.uv1;
    fields["color"] = layout.color;
    fields["tangent"] = layout.tangent;
    return make_record("VertexLayout", fields);
}

py::object lod_record(const Lod& lod) {
    return python_type("Lod")(lod.first_index, lod.index_count, lod.error);
}

py::object slot_or_none(const TextureSlot& slot) {
    if (slot.texture < 0) return py::none();

    py::dict fields;
    fields["texture"] = slot.texture;
    fields["uv_set"] = slot.uv_set;
    fields["wrap_u"] = name_in(kWrapNames, slot.wrap_u);
    fields["wrap_v"] = name_in(kWrapNames, slot.wrap_v);
    fields["nearest"] = slot.nearest != 0;
    fields["uv_transform"] = to_tuple(slot.uv_transform);
    return make_record("TextureSlot", fields);
}

} // namespace

const char* name_of(Zone::Shape shape) { return shape == Zone::Shape::box ? "box" : "sphere"; }

// For gameplay

py::object to_record(const Section& section) {
    py::dict fields;
    fields["name"] = to_python(section.name);
    fields["version"] = section.version;
    fields["required"] = section.required;
    fields["offset"] = section.offset;
    fields["bytes"] = section.bytes;
    return make_record("Section", fields);
}

py::object to_record(const SharedFile& shared) {
    return python_type("SharedFile")(to_python(shared.file), to_python(shared.name), shared.bytes);
}

py::object to_record(const PlayerBody& body) {
    py::dict fields;
    fields["radius"] = body.radius;
    fields["height"] = body.height;
    fields["step"] = body.step;
    fields["slope"] = body.slope;
    fields["jump"] = body.jump;
    fields["gravity"] = body.gravity;
    fields["crouch"] = body.crouch;
    fields["mask"] = body.mask;
    return make_record("PlayerBody", fields);
}

py::object to_record(const Node& node, const SharedPack& pack) {
    py::dict fields;
    fields["index"] = node.index;
    fields["name"] = to_python(node.name);
    fields["type"] = to_python(node.type);
    fields["parent"] = node.parent;
    fields["position"] = node.position;
    fields["rotation"] = to_python(node.rotation);
    fields["euler"] = node.euler;
    fields["scale"] = node.scale;
    fields["transform"] = to_python(node.transform);
    fields["properties"] = to_python(node.properties, *pack);
    fields["model_path"] = to_python(node.model_path);
    fields["material_path"] = to_python(node.material_path);
    return make_record("Node", fields);
}

py::object to_record(const Collider& collider) {
    py::dict fields;
    fields["name"] = to_python(collider.name);
    fields["surface"] = to_python(collider.surface);
    fields["mask"] = collider.mask;
    fields["triangle_count"] = collider.triangle_count;
    add_bounds(fields, collider.bounds);
    return make_record("Collider", fields);
}

py::object to_record(const Asset& asset, const SharedPack& pack) {
    const auto transforms = std::as_bytes(asset.transforms); // three axes and an origin each

    py::dict fields;
    fields["name"] = to_python(asset.name);
    fields["draws"] = to_sequence(asset.draws, pack);
    fields["transforms"] = make_view(pack, transforms, ItemType::float32, {4, 3});
    fields["first_instance"] = asset.first_instance;
    fields["instance_count"] = asset.instance_count;
    fields["collision_triangles"] = asset.collision_triangles;
    fields["placeholder"] = asset.placeholder;
    fields["scale"] = asset.scale;
    fields["nodes"] = to_sequence(asset.nodes, pack);
    add_bounds(fields, asset.bounds);
    return make_record("Asset", fields);
}

py::object to_record(const Instance& instance) {
    py::dict fields;
    fields["name"] = to_python(instance.name);
    fields["asset_name"] = to_python(instance.asset_name);
    fields["surface"] = to_python(instance.surface);
    fields["asset"] = instance.asset;
    fields["node"] = instance.node;
    fields["mask"] = instance.mask;
    fields["position"] = instance.position;
    fields["rotation"] = to_python(instance.rotation);
    fields["scale"] = instance.scale;
    fields["transform"] = to_python(instance.transform);
    fields["drawn"] = instance.drawn;
    fields["collides"] = instance.collides;
    return make_record("Instance", fields);
}

py::object to_record(const Spawn& spawn) {
    py::dict fields;
    fields["name"] = to_python(spawn.name);
    fields["tag"] = to_python(spawn.tag);
    fields["node"] = spawn.node;
    fields["priority"] = spawn.priority;
    fields["enabled"] = spawn.enabled;
    fields["position"] = spawn.position;
    fields["rotation"] = to_python(spawn.rotation);
    fields["facing"] = spawn.facing;
    fields["position_with_offset"] = spawn.position_with_offset;
    return make_record("Spawn", fields);
}

py::object to_record(const Zone& zone, const SharedPack& pack) {
    py::dict fields;
    fields["name"] = to_python(zone.name);
    fields["node"] = zone.node;
    fields["shape"] = name_of(zone.shape);
    fields["transform"] = to_python(zone.transform);
    fields["data"] = to_python(zone.data, *pack);
    return make_record("Zone", fields);
}

py::object to_record(const Camera& camera) {
    py::dict fields;
    fields["node"] = camera.node;
    fields["fov"] = camera.fov;
    fields["near_plane"] = camera.near_plane;
    fields["far_plane"] = camera.far_plane;
    fields["is_main"] = camera.is_main;
    fields["view_height"] = camera.view_height;
    add_place(fields, camera);
    return make_record("Camera", fields);
}

py::object to_record(const Light& light) {
    py::dict fields;
    fields["node"] = light.node;
    fields["kind"] = name_in(kLightKindNames, light.kind);
    fields["color"] = light.color;
    fields["intensity"] = light.intensity;
    fields["range"] = light.range;
    fields["spot_angle"] = light.spot_angle;
    fields["inner_spot_angle"] = light.inner_spot_angle;
    add_place(fields, light);
    return make_record("Light", fields);
}

// For drawing

py::object to_record(const Draw& draw) {
    py::dict fields;
    fields["mesh"] = draw.mesh;
    fields["material"] = draw.material;
    fields["node"] = draw.node;
    fields["transform"] = to_python(draw.transform);
    fields["asset_node"] = draw.asset_node;
    return make_record("Draw", fields);
}

py::object to_record(const Mesh& mesh, const SharedPack& pack) {
    const bool has_short_indices = mesh.index_size == sizeof(std::uint16_t);
    const ItemType index_type = has_short_indices ? ItemType::uint16 : ItemType::uint32;

    py::dict fields;
    fields["id"] = to_bytes(mesh.id);
    fields["layout"] = layout_record(mesh.layout);
    fields["vertex_count"] = mesh.vertex_count;
    fields["vertices"] = make_view(pack, mesh.vertices, ItemType::byte);
    fields["indices"] = make_view(pack, mesh.indices, index_type);
    fields["lods"] = to_list(mesh.lods, lod_record);
    add_bounds(fields, mesh.bounds);
    return make_record("Mesh", fields);
}

py::object to_record(const Texture& texture, const SharedPack& pack) {
    py::dict fields;
    fields["id"] = to_bytes(texture.id);
    fields["name"] = to_python(texture.name);
    fields["media_type"] = to_python(texture.media_type);
    fields["bytes"] = make_view(pack, texture.bytes, ItemType::byte);
    return make_record("Texture", fields);
}

py::object to_record(const Material& material) {
    py::dict fields;
    fields["name"] = to_python(material.name);
    fields["base_color"] = to_tuple(material.base_color);
    fields["emissive"] = material.emissive;
    fields["metallic"] = material.metallic;
    fields["roughness"] = material.roughness;
    fields["alpha_cutoff"] = material.alpha_cutoff;
    fields["alpha_mode"] = name_in(kAlphaModeNames, material.alpha_mode);
    fields["double_sided"] = material.double_sided;
    fields["unlit"] = material.unlit;
    fields["base_color_texture"] = slot_or_none(material.base_color_texture);
    fields["normal_texture"] = slot_or_none(material.normal_texture);
    fields["metallic_roughness_texture"] = slot_or_none(material.metallic_roughness_texture);
    fields["occlusion_texture"] = slot_or_none(material.occlusion_texture);
    fields["emissive_texture"] = slot_or_none(material.emissive_texture);
    fields["normal_scale"] = material.normal_scale;
    fields["occlusion_strength"] = material.occlusion_strength;
    fields["emissive_strength"] = material.emissive_strength;
    return make_record("Material", fields);
}

} // namespace levelpack::python
