#include "runtime-loader/python/binding/binding.hpp"

namespace levelpack::python {
namespace {

using namespace py::literals;

py::object plain(const MetadataManager& manager, const Value& value) {
    if (const SharedPack pack = manager.pack()) return to_python(value, *pack);
    return value ? py::object(py::dict()) : py::none();
}

template <auto Getter> py::object section(const MetadataManager& self) {
    return plain(self, (self.*Getter)().data);
}

// The game passes the result of one look-up to the next, so None is a name that nothing has.
template <auto Getter>
py::object entry(const MetadataManager& self, const std::optional<std::string>& name) {
    if (!name) return py::none();
    const auto found = (self.*Getter)(*name);
    if constexpr (std::is_same_v<decltype(found), const Value>)
        return plain(self, found);
    else
        return found ? plain(self, found->data) : py::none();
}

// Takes a node's name, a `Node`, or anything with Panda3D's tags.
py::object node_metadata(const MetadataManager& self, const py::object& node) {
    if (node.is_none()) return py::none();
    if (py::isinstance<py::str>(node))
        return plain(self, self.get_node_metadata(node.cast<std::string>()));
    const py::object id = py::hasattr(node, "get_tag")
                              ? node.attr("get_tag")("metadata")
                              : node.attr("properties").attr("get")("metadata");
    return py::isinstance<py::str>(id) ? plain(self, self.get_object(id.cast<std::string>()))
                                       : py::none();
}

void bind_metadata(py::module_& module) {
    using Manager = MetadataManager;
    py::class_<Manager>(module, "MetadataManager")
        .def(py::init())
        .def(
            "load", [](Manager& self, const py::object& path) { return self.load(to_path(path)); },
            "path"_a)
        .def("unload", &Manager::unload)
        .def_property_readonly("last_error",
                               [](const Manager& self) { return to_python(self.last_error()); })
        .def_property_readonly("data", [](const Manager& self) { return plain(self, self.data()); })
        .def("get_level", section<&Manager::get_level>)
        .def("get_collision", section<&Manager::get_collision>)
        .def("get_spawn", section<&Manager::get_spawn>)
        .def("get_dialog", section<&Manager::get_dialog>)
        .def("get_surface", entry<&Manager::get_surface>, "name"_a)
        .def("get_asset", entry<&Manager::get_asset>, "name"_a)
        .def("get_object", entry<&Manager::get_object>, "id"_a)
        .def("get_object_type", entry<&Manager::get_object_type>, "type"_a)
        .def("get_zone", entry<&Manager::get_zone>, "name"_a)
        .def(
            "get_collision_surface",
            [](const Manager& self, const std::optional<std::string>& collider) {
                const auto surface =
                    collider ? self.get_collision_surface(*collider) : std::nullopt;
                return surface ? py::object(to_python(*surface)) : py::none();
            },
            "collider"_a)
        .def("get_node_metadata", node_metadata, "node"_a);
}

/// Asks the loaded pack, as Python sees it.
template <class... Arguments>
py::object ask_pack(const LevelManager& self, const char* name, py::object if_none,
                    const Arguments&... arguments) {
    if (!self.current_level()) return if_none;
    py::object member = wrap(self.current_level()).attr(name);
    return sizeof...(arguments) == 0 ? member : py::object(member(arguments...));
}

} // namespace

void bind_levels(py::module_& module) {
    bind_metadata(module);
    using Self = const LevelManager&;
    py::class_<LevelManager>(module, "LevelManager")
        .def(py::init([](const py::object& root, bool copy) {
                 return LevelManager(to_path(root), copy ? OpenMode::copy : OpenMode::map);
             }),
             "cooked_root"_a = "cooked", py::kw_only(), "copy"_a = false)
        .def(
            "load_level",
            [](LevelManager& self, const py::object& path) {
                return self.load_level(to_path(path));
            },
            "path"_a)
        .def("reload_if_changed", &LevelManager::reload_if_changed)
        .def("unload_level", &LevelManager::unload_level)
        .def_readonly("metadata", &LevelManager::metadata)
        .def_property_readonly("last_error", [](Self self) { return to_python(self.last_error()); })
        .def_property_readonly("current_level",
                               [](Self self) { return wrap(self.current_level()); })
        .def_property_readonly("current_level_path",
                               [](Self self) { return from_path(self.current_level_path()); })
        .def_property_readonly("collision",
                               [](Self self) { return CollisionHandle{self.current_level()}; })
        .def_property_readonly("collision_mask", &LevelManager::collision_mask)
        .def_property_readonly("colliders",
                               [](Self self) { return ask_pack(self, "colliders", py::tuple()); })
        .def_property_readonly("assets",
                               [](Self self) { return ask_pack(self, "assets", py::tuple()); })
        .def_property_readonly("instances",
                               [](Self self) { return ask_pack(self, "instances", py::tuple()); })
        .def("get_spawn_point", [](Self self) { return ask_pack(self, "spawn", py::none()); })
        .def("get_spawn_offset", &LevelManager::get_spawn_offset)
        .def(
            "get_asset",
            [](Self self, const py::str& name) {
                return ask_pack(self, "find_asset", py::none(), name);
            },
            "name"_a)
        .def(
            "find_node",
            [](Self self, const py::str& name) {
                return ask_pack(self, "find_node", py::none(), name);
            },
            "name"_a)
        .def(
            "find_nodes",
            [](Self self, const py::str& prefix) {
                return ask_pack(self, "find_nodes", py::tuple(), prefix);
            },
            "prefix"_a)
        .def(
            "ground",
            [](Self self, Vec3 position, std::uint32_t mask) -> py::object {
                const auto ground = self.ground(position, mask);
                if (!ground) return py::none();
                return make("Ground", **fields_of(*ground),
                            "zone"_a = ground->zone_data ? py::object(to_python(ground->zone))
                                                         : py::none(),
                            "zone_data"_a = to_python(ground->zone_data, *self.current_level()));
            },
            "position"_a, "mask"_a = kAllMasks)
        .def(
            "zones_at",
            [](Self self, Vec3 position) {
                return to_list(self.zones_at(position), [&](const Zone& zone) {
                    return to_python(zone, *self.current_level());
                });
            },
            "position"_a);
}

} // namespace levelpack::python
