#pragma once

#include "runtime-loader/python/binding/handles.hpp"

#include <levelpack/result.hpp>

#include <pybind11/pybind11.h>

namespace levelpack::python {

/// A pack that holds nothing but that JSON file, so that the one `MetadataManager` serves both.
/// `file` is a `pathlib.Path`.
Result<SharedPack> pack_of_metadata_file(const pybind11::object& file);

} // namespace levelpack::python
