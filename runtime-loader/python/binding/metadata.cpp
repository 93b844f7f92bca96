// The class `MetadataManager`. It gives each entry as authored, in plain dicts and lists.

#include "runtime-loader/platform/disk.hpp"
#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/metadata_file.hpp"
#include "runtime-loader/python/binding/module.hpp"

#include <levelpack/metadata_manager.hpp>
#include <levelpack/value.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace levelpack::python {
namespace {
namespace metadata_methods {

using Self = const MetadataManager&;

// The game passes the result of one look-up to the next, so None is a name that nothing has.
using Name = const std::optional<std::string>&;

py::object copy_of(Self self, const Value& value) {
    if (const auto pack = self.pack()) return to_python(value, *pack);

    // With nothing loaded, each section is empty and each entry absent.
    if (value) return py::dict();
    return py::none();
}

template <class Settings> py::object copy_of(Self self, const std::optional<Settings>& settings) {
    if (!settings) return py::none();
    return copy_of(self, settings->data);
}

bool load(MetadataManager& self, const py::object& path) {
    const std::filesystem::path file = to_path(path);
    if (file.extension() != ".json" || !platform::is_file(file)) return self.load(file);

    const py::object as_pathlib = py::module_::import("pathlib").attr("Path")(from_path(file));
    return self.adopt(pack_of_metadata_file(as_pathlib, self.pack().get()));
}

py::str last_error(Self self) { return to_python(self.last_error()); }
py::object data(Self self) { return copy_of(self, self.data()); }

template <auto Getter> py::object section(Self self) {
    const auto settings = (self.*Getter)();
    return copy_of(self, settings.data);
}

template <auto Getter> py::object entry(Self self, Name name) {
    if (!name) return py::none();
    return copy_of(self, (self.*Getter)(*name));
}

py::object collision_surface(Self self, Name collider) {
    if (!collider) return py::none();

    const auto surface = self.get_collision_surface(*collider);
    if (!surface) return py::none();
    return to_python(*surface);
}

py::object metadata_id_of(const py::object& node) {
    const bool is_panda_node = py::hasattr(node, "get_tag");
    if (is_panda_node) return node.attr("get_tag")("metadata");
    return node.attr("properties").attr("get")("metadata");
}

/// Takes a node's name, a `Node`, or anything with Panda3D's tags.
py::object node_metadata(Self self, const py::object& node) {
    if (node.is_none()) return py::none();
    if (py::isinstance<py::str>(node)) {
        return copy_of(self, self.get_node_metadata(node.cast<std::string>()));
    }

    const py::object id = metadata_id_of(node);
    if (!py::isinstance<py::str>(id)) return py::none();
    return copy_of(self, self.get_object(id.cast<std::string>()));
}

} // namespace metadata_methods
} // namespace

void bind_metadata(py::module_& module) {
    using namespace py::literals;
    using Manager = MetadataManager;
    namespace methods = metadata_methods;

    py::class_<Manager> type(module, "MetadataManager");
    type.def(py::init());
    type.def("load", methods::load, "path"_a);
    type.def("unload", &Manager::unload);
    type.def_property_readonly("last_error", methods::last_error);
    type.def_property_readonly("data", methods::data);

    type.def("get_level", methods::section<&Manager::get_level>);
    type.def("get_collision", methods::section<&Manager::get_collision>);
    type.def("get_spawn", methods::section<&Manager::get_spawn>);
    type.def("get_dialog", methods::section<&Manager::get_dialog>);

    type.def("get_surface", methods::entry<&Manager::get_surface>, "name"_a);
    type.def("get_asset", methods::entry<&Manager::get_asset>, "name"_a);
    type.def("get_object", methods::entry<&Manager::get_object>, "id"_a);
    type.def("get_object_type", methods::entry<&Manager::get_object_type>, "type"_a);
    type.def("get_zone", methods::entry<&Manager::get_zone>, "name"_a);
    type.def("get_collision_surface", methods::collision_surface, "collider"_a);
    type.def("get_node_metadata", methods::node_metadata, "node"_a);
}

} // namespace levelpack::python
