// The class `Pack`.

#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/handles.hpp"
#include "runtime-loader/python/binding/module.hpp"
#include "runtime-loader/python/binding/records.hpp"
#include "runtime-loader/python/binding/tangents.hpp"
#include "runtime-loader/python/binding/views.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/table.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace levelpack::python {
namespace {
namespace pack_methods {

using Self = const PackHandle&;

PackHandle open(const py::object& path, bool copy) {
    auto pack = Pack::open(to_path(path), copy ? OpenMode::copy : OpenMode::map);
    if (!pack) raise(pack.error());
    return {std::make_shared<const Pack>(*std::move(pack))};
}

// Copies, since a Python buffer may be misaligned or be written to later.
PackHandle from_bytes(const py::buffer& data) {
    const auto pack = pack_in_memory(py::bytes(py::memoryview(data).attr("tobytes")()));
    if (!pack) raise(pack.error());
    return {*pack};
}

void verify(Self self) {
    const auto verified = self.pack->verify();
    if (!verified) raise(verified.error());
}

bool damage_seen(Self self) { return self.pack->damage_seen(); }
std::uint32_t format_version(Self self) { return self.pack->format_version(); }
bool is_placeholder(Self self) { return self.pack->is_placeholder(); }
const char* kind(Self self) {
    return name_in(std::array{"", "level", "scene", "shared"}, self.pack->kind());
}

const char* up_axis(Self self) { return self.pack->up_axis() == UpAxis::z ? "z" : "y"; }

const char* handedness(Self self) {
    return self.pack->handedness() == Handedness::right ? "right" : "left";
}

py::object from_source(Self self) { return to_python(self.pack->from_source()); }
py::list nav_agents(Self self) {
    return to_list(self.pack->nav_agents(),
                   [](const NavAgent& each) { return to_python(each.name); });
}

py::object bytes(Self self) { return make_view(self.pack, self.pack->bytes(), ItemType::byte); }
py::object metadata(Self self) { return to_python(self.pack->metadata(), *self.pack); }
py::object player(Self self) { return to_record(self.pack->player()); }
py::object spawn(Self self) { return record_or_none(self.pack->spawn()); }
CollisionHandle collision(Self self) { return {self.pack}; }

template <auto Getter> py::object table(Self self) {
    const Pack& pack = *self.pack;
    return to_sequence((pack.*Getter)(), self.pack);
}

py::object find_asset(Self self, std::string_view name) {
    return record_or_none(self.pack->find_asset(name), self.pack);
}

py::object find_node(Self self, std::string_view name) {
    return record_or_none(self.pack->find_node(name), self.pack);
}

py::object find_nodes(Self self, std::string_view prefix) {
    return to_sequence(self.pack->find_nodes(prefix), self.pack);
}

py::object find_mark(Self self, int node) { return record_or_none(self.pack->find_mark(node)); }

template <auto Getter> int node_of(Self self, const py::object& hit) {
    const ObjectId object{hit.attr("collider").cast<int>(), hit.attr("instance").cast<int>()};
    return ((*self.pack).*Getter)(object, hit.attr("triangle").cast<std::uint32_t>());
}

// Columns of a whole table at once, for `levelpack.panda`: a record for each of twenty thousand
// props would be slow.

py::list instance_names(Self self, std::size_t first, std::size_t count) {
    const Table<Instance> instances = self.pack->instances();
    py::list names;
    for (std::size_t index = first; index < instances.size() && index - first < count; ++index)
        names.append(to_python(instances[index].name));
    return names;
}

bool has_properties(const Node& node) { return !node.properties.members().empty(); }

/// By the index of each node that has any.
py::dict node_properties(Self self) {
    py::dict found;
    for (const Node& node : self.pack->nodes()) {
        if (!has_properties(node)) continue;
        found[py::int_(node.index)] = to_python(node.properties, *self.pack);
    }
    return found;
}

/// The index of every node but the plain props.
py::list scenery_nodes(Self self) {
    py::list found;
    for (const Node& node : self.pack->nodes()) {
        const bool is_plain_prop = node.type == "instance" && !has_properties(node);
        if (!is_plain_prop) found.append(node.index);
    }
    return found;
}

py::bytes tangents(Self self, std::size_t mesh, int uv_set) {
    const auto made = made_up_tangents(self.pack->meshes()[mesh], uv_set);
    return {reinterpret_cast<const char*>(made.data()), std::span(made).size_bytes()};
}

} // namespace pack_methods
} // namespace

void bind_pack(py::module_& module) {
    using namespace py::literals;
    namespace methods = pack_methods;

    py::class_<PackHandle> type(module, "Pack");
    type.def(py::init(&methods::open), "path"_a, py::kw_only(), "copy"_a = false);
    type.def_static("open", methods::open, "path"_a, py::kw_only(), "copy"_a = false);
    type.def_static("from_bytes", methods::from_bytes, "data"_a);
    type.def("verify", methods::verify);

    type.def_property_readonly("damage_seen", methods::damage_seen);
    type.def_property_readonly("format_version", methods::format_version);
    type.def_property_readonly("kind", methods::kind);
    type.def_property_readonly("up_axis", methods::up_axis);
    type.def_property_readonly("handedness", methods::handedness);
    type.def_property_readonly("from_source", methods::from_source);
    type.def_property_readonly("is_placeholder", methods::is_placeholder);
    type.def_property_readonly("bytes", methods::bytes);
    type.def_property_readonly("metadata", methods::metadata);
    type.def_property_readonly("player", methods::player);
    type.def_property_readonly("collision", methods::collision);
    type.def_property_readonly("nav_agents", methods::nav_agents);
    type.def_property_readonly("spawn", methods::spawn);

    type.def_property_readonly("sections", methods::table<&Pack::sections>);
    type.def_property_readonly("shared_files", methods::table<&Pack::shared_files>);
    type.def_property_readonly("colliders", methods::table<&Pack::colliders>);
    type.def_property_readonly("assets", methods::table<&Pack::assets>);
    type.def_property_readonly("instances", methods::table<&Pack::instances>);
    type.def_property_readonly("nodes", methods::table<&Pack::nodes>);
    type.def_property_readonly("spawns", methods::table<&Pack::spawns>);
    type.def_property_readonly("zones", methods::table<&Pack::zones>);
    type.def_property_readonly("cameras", methods::table<&Pack::cameras>);
    type.def_property_readonly("lights", methods::table<&Pack::lights>);
    type.def_property_readonly("bodies", methods::table<&Pack::bodies>);
    type.def_property_readonly("marks", methods::table<&Pack::marks>);
    type.def_property_readonly("paths", methods::table<&Pack::paths>);
    type.def_property_readonly("draws", methods::table<&Pack::draws>);
    type.def_property_readonly("meshes", methods::table<&Pack::meshes>);
    type.def_property_readonly("materials", methods::table<&Pack::materials>);
    type.def_property_readonly("textures", methods::table<&Pack::textures>);

    type.def("find_asset", methods::find_asset, "name"_a);
    type.def("find_node", methods::find_node, "name"_a);
    type.def("find_nodes", methods::find_nodes, "prefix"_a);
    type.def("find_mark", methods::find_mark, "node"_a);
    type.def("node_of", methods::node_of<&Pack::node_of>, "hit"_a);
    type.def("asset_node_of", methods::node_of<&Pack::asset_node_of>, "hit"_a);

    type.def("_instance_names", methods::instance_names);
    type.def("_node_properties", methods::node_properties);
    type.def("_scenery_nodes", methods::scenery_nodes);
    type.def("_made_up_tangents", methods::tangents);
}

} // namespace levelpack::python
