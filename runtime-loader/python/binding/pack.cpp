#include "runtime-loader/python/binding/binding.hpp"

namespace levelpack::python {
namespace {

using namespace py::literals;

py::object convert(const SharedPack& /*pack*/, const Draw& draw) {
    return make("Draw", "mesh"_a = draw.mesh, "material"_a = draw.material, "node"_a = draw.node,
                "transform"_a = to_python(draw.transform));
}

py::object convert(const SharedPack& /*pack*/, const Section& s) {
    return make("Section", "name"_a = to_python(s.name), "version"_a = s.version,
                "required"_a = s.required, "offset"_a = s.offset, "bytes"_a = s.bytes);
}

py::object convert(const SharedPack& /*pack*/, const Collider& c) {
    return make("Collider", "name"_a = to_python(c.name), "surface"_a = to_python(c.surface),
                "mask"_a = c.mask, "triangle_count"_a = c.triangle_count, "min"_a = c.bounds.min,
                "max"_a = c.bounds.max);
}

py::object convert(const SharedPack& /*pack*/, const Instance& i) {
    return make("Instance", "name"_a = to_python(i.name), "asset_name"_a = to_python(i.asset_name),
                "surface"_a = to_python(i.surface), "asset"_a = i.asset, "node"_a = i.node,
                "mask"_a = i.mask, "position"_a = i.position, "rotation"_a = to_python(i.rotation),
                "scale"_a = i.scale, "transform"_a = to_python(i.transform), "drawn"_a = i.drawn,
                "collides"_a = i.collides);
}

py::bytes bytes_of(const ContentId& id) {
    return {reinterpret_cast<const char*>(id.data()), id.size()};
}

py::object convert(const SharedPack& pack, const Mesh& mesh) {
    const VertexLayout& l = mesh.layout;
    return make(
        "Mesh", "id"_a = bytes_of(mesh.id),
        "layout"_a = make("VertexLayout", l.stride, l.position, l.normal, l.uv0, l.uv1, l.color),
        "vertex_count"_a = mesh.vertex_count, "vertices"_a = make_view(pack, mesh.vertices, 'B'),
        "indices"_a = make_view(pack, mesh.indices, mesh.index_size == 2 ? 'H' : 'I'),
        "lods"_a = to_list(mesh.lods,
                           [](const Lod& lod) {
                               return make("Lod", lod.first_index, lod.index_count, lod.error);
                           }),
        "min"_a = mesh.bounds.min, "max"_a = mesh.bounds.max);
}

py::object convert(const SharedPack& pack, const Texture& t) {
    return make("Texture", "id"_a = bytes_of(t.id), "name"_a = to_python(t.name),
                "media_type"_a = to_python(t.media_type),
                "bytes"_a = make_view(pack, t.bytes, 'B'));
}

py::object convert(const TextureSlot& slot) {
    if (slot.texture < 0) return py::none();
    constexpr std::array kWraps{"repeat", "clamp", "mirror"};
    return make("TextureSlot", "texture"_a = slot.texture, "uv_set"_a = slot.uv_set,
                "wrap_u"_a = kWraps.at(static_cast<std::size_t>(slot.wrap_u)),
                "wrap_v"_a = kWraps.at(static_cast<std::size_t>(slot.wrap_v)),
                "nearest"_a = slot.nearest != 0,
                "uv_transform"_a = py::tuple(py::cast(slot.uv_transform)));
}

py::object convert(const SharedPack& /*pack*/, const Material& m) {
    return make(
        "Material", "name"_a = to_python(m.name),
        "base_color"_a = py::tuple(py::cast(m.base_color)), "emissive"_a = m.emissive,
        "metallic"_a = m.metallic, "roughness"_a = m.roughness, "alpha_cutoff"_a = m.alpha_cutoff,
        "alpha_mode"_a =
            std::array{"opaque", "mask", "blend"}.at(static_cast<std::size_t>(m.alpha_mode)),
        "double_sided"_a = m.double_sided, "unlit"_a = m.unlit,
        "base_color_texture"_a = convert(m.base_color_texture),
        "normal_texture"_a = convert(m.normal_texture),
        "metallic_roughness_texture"_a = convert(m.metallic_roughness_texture),
        "occlusion_texture"_a = convert(m.occlusion_texture),
        "emissive_texture"_a = convert(m.emissive_texture));
}

py::object convert(const SharedPack& pack, const Asset& asset) { return to_python(asset, pack); }
py::object convert(const SharedPack& pack, const Node& node) { return to_python(node, *pack); }
py::object convert(const SharedPack& pack, const Zone& zone) { return to_python(zone, *pack); }
py::object convert(const SharedPack& /*pack*/, const Spawn& spawn) { return to_python(spawn); }
py::object convert(const SharedPack& /*pack*/, const Camera& camera) { return to_python(camera); }
py::object convert(const SharedPack& /*pack*/, const Light& light) { return to_python(light); }

/// A sequence whose records are made when they are asked for, so that a large level costs nothing
/// to open.
template <class T> py::object sequence(const SharedPack& pack, Table<T> table) {
    return make("Table", table.size(), py::cpp_function([pack, table](std::size_t index) {
                    return convert(pack, table[index]);
                }));
}

template <auto Getter> py::object table_of(const PackHandle& self) {
    return sequence(self.pack, (self.pack.get()->*Getter)());
}

template <class T> py::object optional(const SharedPack& pack, const std::optional<T>& found) {
    return found ? convert(pack, *found) : py::none();
}

PackHandle open_file(const py::object& path, bool copy) {
    auto pack = Pack::open(to_path(path), copy ? OpenMode::copy : OpenMode::map);
    if (!pack) raise(pack.error());
    return {std::make_shared<const Pack>(*std::move(pack))};
}

// Copied, since a Python buffer may be misaligned or be written to later.
PackHandle open_bytes(const py::buffer& data) {
    struct Owned {
        std::string bytes;
        std::optional<Pack> pack;
    };
    const auto owned = std::make_shared<Owned>();
    owned->bytes = py::bytes(py::memoryview(data).attr("tobytes")());
    owned->bytes.reserve(64); // off the string's own, unaligned, storage
    auto pack = Pack::open(std::as_bytes(std::span(owned->bytes)));
    if (!pack) raise(pack.error());
    return {SharedPack(owned, &owned->pack.emplace(*std::move(pack)))};
}

// Columns for a whole table at once, which a renderer wants of twenty thousand props.
py::list instance_names(const PackHandle& self, std::size_t first, std::size_t count) {
    py::list names;
    const Table<Instance> all = self.pack->instances();
    for (std::size_t i = first; i < all.size() && i - first < count; ++i)
        names.append(to_python(all[i].name));
    return names;
}

py::dict node_properties(const PackHandle& self) {
    py::dict found;
    for (const Node& node : self.pack->nodes())
        if (!node.properties.members().empty())
            found[py::int_(node.index)] = to_python(node.properties, *self.pack);
    return found;
}

py::list scenery_nodes(const PackHandle& self) {
    py::list found;
    for (const Node& node : self.pack->nodes())
        if (node.type != "instance" || !node.properties.members().empty()) found.append(node.index);
    return found;
}

} // namespace

py::object to_python(const Asset& asset, const SharedPack& pack) {
    return make("Asset", "name"_a = to_python(asset.name), "draws"_a = sequence(pack, asset.draws),
                "transforms"_a = make_view(pack, std::as_bytes(asset.transforms), 'f', {4, 3}),
                "first_instance"_a = asset.first_instance,
                "instance_count"_a = asset.instance_count,
                "collision_triangles"_a = asset.collision_triangles, "min"_a = asset.bounds.min,
                "max"_a = asset.bounds.max, "placeholder"_a = asset.placeholder);
}

void bind_pack(py::module_& module) {
    using Self = const PackHandle&;
    py::class_<PackHandle>(module, "Pack")
        .def(py::init(&open_file), "path"_a, py::kw_only(), "copy"_a = false)
        .def_static("open", open_file, "path"_a, py::kw_only(), "copy"_a = false)
        .def_static("from_bytes", open_bytes, "data"_a)
        .def("verify",
             [](Self self) {
                 if (const auto verified = self.pack->verify(); !verified) raise(verified.error());
             })
        .def_property_readonly("damage_seen", [](Self self) { return self.pack->damage_seen(); })
        .def_property_readonly("format_version",
                               [](Self self) { return self.pack->format_version(); })
        .def_property_readonly(
            "kind",
            [](Self self) { return self.pack->kind() == PackKind::level ? "level" : "scene"; })
        .def_property_readonly(
            "up_axis", [](Self self) { return self.pack->up_axis() == UpAxis::z ? "z" : "y"; })
        .def_property_readonly("handedness",
                               [](Self self) {
                                   return self.pack->handedness() == Handedness::right ? "right"
                                                                                       : "left";
                               })
        .def_property_readonly("is_placeholder",
                               [](Self self) { return self.pack->is_placeholder(); })
        .def_property_readonly(
            "bytes", [](Self self) { return make_view(self.pack, self.pack->bytes(), 'B'); })
        .def_property_readonly(
            "metadata", [](Self self) { return to_python(self.pack->metadata(), *self.pack); })
        .def_property_readonly("player",
                               [](Self self) {
                                   const PlayerBody body = self.pack->player();
                                   return make("PlayerBody", body.radius, body.height, body.step,
                                               body.slope, body.jump);
                               })
        .def_property_readonly("collision", [](Self self) { return CollisionHandle{self.pack}; })
        .def_property_readonly("spawn",
                               [](Self self) { return optional(self.pack, self.pack->spawn()); })
        .def_property_readonly("sections", table_of<&Pack::sections>)
        .def_property_readonly("colliders", table_of<&Pack::colliders>)
        .def_property_readonly("assets", table_of<&Pack::assets>)
        .def_property_readonly("instances", table_of<&Pack::instances>)
        .def_property_readonly("nodes", table_of<&Pack::nodes>)
        .def_property_readonly("spawns", table_of<&Pack::spawns>)
        .def_property_readonly("zones", table_of<&Pack::zones>)
        .def_property_readonly("cameras", table_of<&Pack::cameras>)
        .def_property_readonly("lights", table_of<&Pack::lights>)
        .def_property_readonly("draws", table_of<&Pack::draws>)
        .def_property_readonly("meshes", table_of<&Pack::meshes>)
        .def_property_readonly("materials", table_of<&Pack::materials>)
        .def_property_readonly("textures", table_of<&Pack::textures>)
        .def(
            "find_asset",
            [](Self self, std::string_view name) {
                return optional(self.pack, self.pack->find_asset(name));
            },
            "name"_a)
        .def(
            "find_node",
            [](Self self, std::string_view name) {
                return optional(self.pack, self.pack->find_node(name));
            },
            "name"_a)
        .def(
            "find_nodes",
            [](Self self, std::string_view prefix) {
                return sequence(self.pack, self.pack->find_nodes(prefix));
            },
            "prefix"_a)
        .def("_instance_names", instance_names)
        .def("_node_properties", node_properties)
        .def("_scenery_nodes", scenery_nodes);
}

} // namespace levelpack::python
