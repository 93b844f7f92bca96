// The class `LevelManager`.

#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/handles.hpp"
#include "runtime-loader/python/binding/module.hpp"
#include "runtime-loader/python/binding/records.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/level_manager.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <cstdint>

namespace levelpack::python {
namespace {
namespace level_methods {

using Self = const LevelManager&;

LevelManager create(const py::object& cooked_root, bool copy) {
    return LevelManager(to_path(cooked_root), copy ? OpenMode::copy : OpenMode::map);
}

bool load_level(LevelManager& self, const py::object& path) {
    return self.load_level(to_path(path));
}

py::str last_error(Self self) { return to_python(self.last_error()); }
py::object current_level(Self self) { return pack_or_none(self.current_level()); }
py::object current_level_path(Self self) { return from_path(self.current_level_path()); }
CollisionHandle collision(Self self) { return {self.current_level()}; }

template <auto Getter> py::object table(Self self) {
    if (!self.current_level()) return py::tuple();
    return to_sequence((self.*Getter)(), self.current_level());
}

py::object spawn_point(Self self) { return record_or_none(self.get_spawn_point()); }

// The look-ups by name are those of the loaded `Pack`.

py::object get_asset(Self self, const py::str& name) {
    if (!self.current_level()) return py::none();
    return current_level(self).attr("find_asset")(name);
}

py::object find_node(Self self, const py::str& name) {
    if (!self.current_level()) return py::none();
    return current_level(self).attr("find_node")(name);
}

py::object find_nodes(Self self, const py::str& prefix) {
    if (!self.current_level()) return py::tuple();
    return current_level(self).attr("find_nodes")(prefix);
}

py::object ground(Self self, Vec3 position, std::uint32_t mask) {
    return record_or_none(self.ground(position, mask), self.current_level());
}

py::list zones_at(Self self, Vec3 position) {
    const SharedPack pack = self.current_level();
    const auto convert = [&](const Zone& zone) { return to_record(zone, pack); };
    return to_list(self.zones_at(position), convert);
}

} // namespace level_methods
} // namespace

void bind_levels(py::module_& module) {
    using namespace py::literals;
    namespace methods = level_methods;

    py::class_<LevelManager> type(module, "LevelManager");
    type.def(py::init(&methods::create), "cooked_root"_a = "cooked", py::kw_only(),
             "copy"_a = false);
    type.def("load_level", methods::load_level, "path"_a);
    type.def("reload_if_changed", &LevelManager::reload_if_changed);
    type.def("unload_level", &LevelManager::unload_level);

    type.def_readonly("metadata", &LevelManager::metadata);
    type.def_property_readonly("last_error", methods::last_error);
    type.def_property_readonly("current_level", methods::current_level);
    type.def_property_readonly("current_level_path", methods::current_level_path);
    type.def_property_readonly("collision", methods::collision);
    type.def_property_readonly("collision_mask", &LevelManager::collision_mask);
    type.def_property_readonly("colliders", methods::table<&LevelManager::colliders>);
    type.def_property_readonly("assets", methods::table<&LevelManager::assets>);
    type.def_property_readonly("instances", methods::table<&LevelManager::instances>);

    type.def("get_spawn_point", methods::spawn_point);
    type.def("get_spawn_offset", &LevelManager::get_spawn_offset);
    type.def("get_asset", methods::get_asset, "name"_a);
    type.def("find_node", methods::find_node, "name"_a);
    type.def("find_nodes", methods::find_nodes, "prefix"_a);
    type.def("ground", methods::ground, "position"_a, "mask"_a = kAllMasks);
    type.def("zones_at", methods::zones_at, "position"_a);
}

} // namespace levelpack::python
