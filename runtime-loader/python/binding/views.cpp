#include "runtime-loader/python/binding/views.hpp"

#include "runtime-loader/python/binding/module.hpp"

#include <cassert>
#include <string>
#include <utility>

namespace levelpack::python {
namespace py = pybind11;
namespace {

/// The object behind a memoryview, which Python keeps for as long as the view.
struct Buffer {
    std::shared_ptr<const void> owner;
    std::span<const std::byte> bytes;
    ItemType item_type;
    std::vector<py::ssize_t> inner_shape;
};

py::ssize_t bytes_in(ItemType type) {
    switch (type) {
    case ItemType::byte: return 1;
    case ItemType::uint16: return 2;
    case ItemType::uint32:
    case ItemType::float32: break;
    }
    return 4;
}

py::buffer_info describe_buffer(const Buffer& buffer) {
    const py::ssize_t item_size = bytes_in(buffer.item_type);
    const std::vector<py::ssize_t>& inner = buffer.inner_shape;

    // Packed with no gaps, the last dimension varying fastest.
    std::vector<py::ssize_t> strides{item_size};
    for (auto size = inner.rbegin(); size != inner.rend(); ++size)
        strides.insert(strides.begin(), strides.front() * *size);

    const py::ssize_t row_size = strides.front();
    assert(row_size > 0);
    std::vector<py::ssize_t> shape = inner;
    shape.insert(shape.begin(), std::ssize(buffer.bytes) / row_size);

    // Python wants an address even for no bytes.
    static const std::byte nothing{};
    const std::byte* start = buffer.bytes.empty() ? &nothing : buffer.bytes.data();

    const std::string format{static_cast<char>(buffer.item_type)};
    constexpr bool kReadOnly = true; // so the cast leads to no write
    auto* address = const_cast<std::byte*>(start);
    return {address, item_size, format, std::ssize(shape), shape, strides, kReadOnly};
}

} // namespace

py::object make_view(std::shared_ptr<const void> owner, std::span<const std::byte> bytes,
                     ItemType item_type, std::vector<py::ssize_t> inner_shape) {
    Buffer buffer{
        .owner = std::move(owner),
        .bytes = bytes,
        .item_type = item_type,
        .inner_shape = std::move(inner_shape),
    };
    return py::memoryview(py::cast(std::move(buffer)));
}

void bind_views(py::module_& module) {
    py::class_<Buffer> type(module, "_Buffer", py::buffer_protocol());
    type.def_buffer([](const Buffer& buffer) { return describe_buffer(buffer); });
}

} // namespace levelpack::python
