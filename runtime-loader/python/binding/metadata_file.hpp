#pragma once

#include "runtime-loader/python/binding/handles.hpp"

#include <levelpack/result.hpp>

#include <pybind11/pybind11.h>

namespace levelpack::python {

/// A pack that holds nothing but that JSON file, so that the one `MetadataManager` serves both.
/// `file` is a `pathlib.Path`. It takes the axes of `like`, which may be null.
Result<SharedPack> pack_of_metadata_file(const pybind11::object& file, const Pack* like);

} // namespace levelpack::python
