#pragma once

// Python gets copies of small things and zero-copy views of arrays. Every view shares ownership of
// its pack.

#include <levelpack/levelpack.hpp>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace levelpack::python {

namespace py = pybind11;
using SharedPack = std::shared_ptr<const Pack>;

/// A record of `levelpack.types`, by keyword.
template <class... Fields> py::object make(const char* type, Fields&&... fields) {
    return py::module_::import("levelpack.types").attr(type)(std::forward<Fields>(fields)...);
}

/// A name need not be valid UTF-8, since the fps profile does not ask for that.
py::str to_python(std::string_view text);
py::object to_python(Quat rotation);
py::object to_python(const Transform& transform);
/// Plain dicts and lists; None when absent.
py::object to_python(const Value& value, const Pack& pack);
py::object to_python(const Node& node, const Pack& pack);
py::object to_python(const Spawn& spawn);
py::object to_python(const Zone& zone, const Pack& pack);
py::object to_python(const Asset& asset, const SharedPack& pack);
py::object to_python(const Light& light);
py::object to_python(const Camera& camera);
py::dict fields_of(const RayHit& hit);

std::filesystem::path to_path(const py::handle& path);
py::object from_path(const std::filesystem::path& path);
[[noreturn]] void raise(const Error& error);

/// A read-only memoryview of `bytes`, with the last dimensions given, that keeps `owner` alive.
py::object make_view(std::shared_ptr<const void> owner, std::span<const std::byte> bytes,
                     char format, std::vector<py::ssize_t> inner_shape = {});

/// What Python knows as `Pack` and as `Collision`.
struct PackHandle {
    SharedPack pack;
};
struct CollisionHandle {
    SharedPack pack;
    [[nodiscard]] Collision queries() const { return pack ? pack->collision() : Collision(); }
};
inline py::object wrap(SharedPack pack) {
    return pack ? py::cast(PackHandle{std::move(pack)}) : py::none();
}

template <class T, class Convert> py::list to_list(const T& range, Convert convert) {
    py::list list;
    for (const auto& item : range)
        list.append(convert(item));
    return list;
}

void bind_views(py::module_& module);
void bind_collision(py::module_& module);
void bind_pack(py::module_& module);
void bind_levels(py::module_& module);
void bind_scenes(py::module_& module);

} // namespace levelpack::python

/// A `Vec3` is a tuple on the way out, and any three numbers on the way in.
template <> struct pybind11::detail::type_caster<levelpack::Vec3> {
    PYBIND11_TYPE_CASTER(levelpack::Vec3, const_name("tuple[float, float, float]"));

    bool load(handle source, bool /*convert*/) {
        make_caster<std::array<float, 3>> numbers;
        if (!numbers.load(source, true)) return false;
        const auto& parts = cast_op<std::array<float, 3>&>(numbers);
        value = {parts[0], parts[1], parts[2]};
        return true;
    }
    static handle cast(levelpack::Vec3 v, return_value_policy /*policy*/, handle /*parent*/) {
        return pybind11::make_tuple(v.x, v.y, v.z).release();
    }
};
