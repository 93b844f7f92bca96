#pragma once

// The parts of the module `levelpack._native`. Each is in the file of its name.

#include <pybind11/pybind11.h>

namespace levelpack::python {

void bind_views(pybind11::module_& module);
void bind_collision(pybind11::module_& module);
void bind_pack(pybind11::module_& module);
void bind_world(pybind11::module_& module);
void bind_navigation(pybind11::module_& module);
void bind_metadata(pybind11::module_& module);
void bind_levels(pybind11::module_& module);
void bind_scenes(pybind11::module_& module);

} // namespace levelpack::python
