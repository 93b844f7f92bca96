// The class `NavMesh`.

#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/handles.hpp"
#include "runtime-loader/python/binding/module.hpp"
#include "runtime-loader/python/binding/records.hpp"

#if LEVELPACK_HAS_NAVIGATION
#include <levelpack/navigation.hpp>
#endif

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace levelpack::python {

#if LEVELPACK_HAS_NAVIGATION

namespace {
namespace navigation_methods {

constexpr std::array kGaitNames{"walk", "crouch", "jump",     "drop", "climb",
                                "swim", "ride",   "teleport", "link"};

NavMesh open(const PackHandle& pack, const std::optional<std::string>& agent) {
    Result<NavMesh> opened = NavMesh::open(*pack.pack, agent.value_or(""));
    if (!opened) raise(opened.error());
    return *std::move(opened);
}

py::str agent(const NavMesh& self) { return to_python(self.agent()); }
py::object body(const NavMesh& self) { return to_record(self.body()); }

py::list doors(const NavMesh& self) {
    return to_list(self.doors(), [](const std::string& name) { return to_python(name); });
}

py::list find_route(NavMesh& self, Vec3 start, Vec3 end, float reach) {
    return to_list(self.find_route(start, end, reach), [](const NavLeg& leg) {
        return python_type("NavLeg")(name_in(kGaitNames, leg.gait), to_python(leg.object),
                                     leg.points);
    });
}

py::object nearest_point(NavMesh& self, Vec3 point, float reach) {
    const std::optional<NavPoint> found = self.nearest_point(point, reach);
    if (!found) return py::none();
    return python_type("NavPoint")(found->point, to_python(found->surface));
}

void set_allowed(NavMesh& self, std::string_view gait, bool is_allowed) {
    const auto found = std::ranges::find(kGaitNames, gait);
    if (found == kGaitNames.end())
        throw py::value_error("a gait is one of " + std::string(py::str(py::cast(kGaitNames))));
    self.set_allowed(static_cast<Gait>(found - kGaitNames.begin()), is_allowed);
}

} // namespace navigation_methods
} // namespace

void bind_navigation(py::module_& module) {
    using namespace py::literals;
    namespace methods = navigation_methods;
    const auto reach = "reach"_a = NavMesh::kUsualReach;

    py::class_<NavMesh> type(module, "NavMesh");
    type.def(py::init(&methods::open), "pack"_a, "agent"_a = py::none());
    type.def_property_readonly("agent", methods::agent);
    type.def_property_readonly("body", methods::body);
    type.def_property_readonly("doors", methods::doors);

    type.def("find_path", &NavMesh::find_path, "start"_a, "end"_a, reach);
    type.def("find_route", methods::find_route, "start"_a, "end"_a, reach);
    type.def("nearest_point", methods::nearest_point, "point"_a, reach);
    type.def("set_door_open", &NavMesh::set_door_open, "door"_a, "is_open"_a);
    type.def("set_cost", &NavMesh::set_cost, "surface"_a, "cost"_a);
    type.def("set_allowed", methods::set_allowed, "gait"_a, "is_allowed"_a);
}

#else

void bind_navigation(py::module_& module) {
    struct Absent {};
    py::class_<Absent>(module, "NavMesh")
        .def(py::init([](const py::args&, const py::kwargs&) -> Absent {
            raise({ErrorCode::invalid, "this levelpack was built without Detour; install that "
                                       "(on Debian, librecast-dev), and then levelpack again"});
        }));
}

#endif

} // namespace levelpack::python
