// Python gets copies of small things and zero-copy views of arrays. Every view shares ownership of
// its pack. levelpack/_native.pyi declares the same names, with their types.

#include "runtime-loader/python/binding/module.hpp"

PYBIND11_MODULE(_native, module) {
    using namespace levelpack::python;
    module.attr("__version__") = LEVELCOOK_VERSION;

    // A class comes before those whose signatures name it.
    bind_views(module);
    bind_collision(module);
    bind_pack(module);
    bind_world(module);
    bind_navigation(module);
    bind_metadata(module);
    bind_levels(module);
    bind_scenes(module);
}
