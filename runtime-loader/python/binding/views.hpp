#pragma once

#include <pybind11/pybind11.h>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace levelpack::python {

/// Each is its letter in Python's `struct` module.
enum class ItemType : char { byte = 'B', uint16 = 'H', uint32 = 'I', float32 = 'f' };

/// A read-only memoryview of `bytes` that keeps `owner` alive. `inner_shape` is every dimension but
/// the first, which follows from the size.
pybind11::object make_view(std::shared_ptr<const void> owner, std::span<const std::byte> bytes,
                           ItemType item_type, std::vector<pybind11::ssize_t> inner_shape = {});

} // namespace levelpack::python
