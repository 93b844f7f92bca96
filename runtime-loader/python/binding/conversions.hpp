#pragma once

// Plain values on their way to and from Python: text, vectors, JSON, paths and errors.

#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>
#include <levelpack/value.hpp>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <cstddef>
#include <filesystem>
#include <string_view>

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

    static handle cast(levelpack::Vec3 vector, return_value_policy /*policy*/, handle /*parent*/) {
        return pybind11::make_tuple(vector.x, vector.y, vector.z).release();
    }
};

namespace levelpack::python {

namespace py = pybind11;

/// A class of `levelpack.types`. Calling it makes a record from fields in order.
py::object python_type(const char* name);

/// A record of `levelpack.types`, from fields by name.
py::object make_record(const char* type, const py::dict& fields);

/// A name need not be valid UTF-8, since the fps profile does not ask for that.
py::str to_python(std::string_view text);
py::object to_python(Quat rotation);
py::object to_python(const Transform& transform);
/// None for `none`.
py::object to_python(PackId pack);
py::object to_python(BodyId body);
/// Plain dicts and lists; None when absent.
py::object to_python(const Value& value, const Pack& pack);

/// Each takes what `to_python` gives. An id of the other kind raises `TypeError`.
PackId to_pack_id(const py::handle& id);
BodyId to_body_id(const py::handle& id);
Quat to_quat(const py::handle& rotation);
Transform to_transform(const py::handle& transform);
Playback to_playback(std::string_view name);
/// Takes any object with the fields of a `PlayerBody`. Those that a move can do without may lack.
PlayerBody to_player_body(const py::handle& body);

/// Takes a `str`, `bytes` or any `os.PathLike`.
std::filesystem::path to_path(const py::handle& path);
/// A `str`; None for an empty path.
py::object from_path(const std::filesystem::path& path);

/// As a `PackError`.
[[noreturn]] void raise(const Error& error);

/// `names` is in the order of the enumerators.
template <class Enum, std::size_t Count>
const char* name_in(const std::array<const char*, Count>& names, Enum enumerator) {
    return names.at(static_cast<std::size_t>(enumerator));
}

template <class Range, class Convert> py::list to_list(const Range& range, Convert convert) {
    py::list list;
    for (const auto& item : range)
        list.append(convert(item));
    return list;
}

} // namespace levelpack::python
