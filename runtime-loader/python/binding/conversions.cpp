#include "runtime-loader/python/binding/conversions.hpp"

#include "runtime-loader/platform/disk.hpp"

#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>
#include <levelpack/value.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

namespace levelpack::python {
namespace {

/// Copies one tree of JSON values. A pack is not verified when it is opened, so a damaged tree
/// could be very deep or share its branches.
class ValueCopier {
public:
    explicit ValueCopier(const Pack& pack) : values_left_(pack.bytes().size() / kBytesPerValue) {}

    py::object copy(const Value& value, int depth) {
        if (depth > kDeepestValue || values_left_ == 0) {
            raise({ErrorCode::damaged, "the pack's metadata is damaged"});
        }
        --values_left_;

        switch (value.kind()) {
        case Value::Kind::boolean: return py::bool_(value.as_bool());
        case Value::Kind::integer: return py::int_(value.as_integer());
        case Value::Kind::big_unsigned: return py::int_(value.as_unsigned());
        case Value::Kind::real: return py::float_(value.as_number());
        case Value::Kind::string: return to_python(value.as_string());
        case Value::Kind::array: return copy_items(value, depth);
        case Value::Kind::object: return copy_members(value, depth);
        default: return py::none();
        }
    }

private:
    static constexpr int kDeepestValue = 256;         // levels of nesting; spares the stack
    static constexpr std::size_t kBytesPerValue = 16; // no value takes fewer in a pack

    py::list copy_items(const Value& array, int depth) {
        return to_list(array.items(), [&](const Value& item) { return copy(item, depth + 1); });
    }

    py::dict copy_members(const Value& object, int depth) {
        py::dict members;
        for (const Member& member : object.members())
            members[to_python(member.key)] = copy(member.value, depth + 1);
        return members;
    }

    std::size_t values_left_;
};

template <class T> T cast_or_raise(const py::handle& value, const char* expected) {
    try {
        return value.cast<T>();
    } catch (const py::cast_error&) {
        throw py::type_error(expected);
    }
}

template <class Id> Id to_id(const py::handle& id, const char* type) {
    if (id.is_none()) return Id::none;
    if (!py::isinstance(id, python_type(type)))
        throw py::type_error(std::string("expected a levelpack.") + type);
    return Id{id.cast<std::underlying_type_t<Id>>()};
}

} // namespace

py::object python_type(const char* name) {
    return py::module_::import("levelpack.types").attr(name);
}

py::object make_record(const char* type, const py::dict& fields) {
    // Called directly, since `type(**fields)` would copy the dict.
    const py::tuple no_positional;
    PyObject* record = PyObject_Call(python_type(type).ptr(), no_positional.ptr(), fields.ptr());
    if (record == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(record);
}

py::str to_python(std::string_view text) {
    const char* bytes = text.empty() ? "" : text.data(); // never null
    return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(bytes, std::ssize(text), "replace"));
}

py::object to_python(Quat rotation) {
    return py::make_tuple(rotation.x, rotation.y, rotation.z, rotation.w);
}

py::object to_python(const Transform& transform) {
    return py::make_tuple(transform.x, transform.y, transform.z, transform.origin);
}

py::object to_python(PackId pack) {
    if (pack == PackId::none) return py::none();
    return python_type("PackId")(static_cast<std::uint32_t>(pack));
}

py::object to_python(BodyId body) {
    if (body == BodyId::none) return py::none();
    return python_type("BodyId")(static_cast<std::uint64_t>(body));
}

PackId to_pack_id(const py::handle& id) { return to_id<PackId>(id, "PackId"); }
BodyId to_body_id(const py::handle& id) { return to_id<BodyId>(id, "BodyId"); }

Quat to_quat(const py::handle& rotation) {
    const auto [x, y, z, w] =
        cast_or_raise<std::array<float, 4>>(rotation, "a rotation is four numbers: x, y, z and w");
    return {x, y, z, w};
}

Transform to_transform(const py::handle& transform) {
    const auto [x, y, z, origin] = cast_or_raise<std::array<Vec3, 4>>(
        transform, "a transform is three axes and an origin, of three numbers each");
    return {x, y, z, origin};
}

Playback to_playback(std::string_view name) {
    if (name == "once") return Playback::once;
    if (name == "loop") return Playback::loop;
    if (name == "there_and_back") return Playback::there_and_back;
    throw py::value_error("playback must be 'once', 'loop' or 'there_and_back'");
}

PlayerBody to_player_body(const py::handle& body) {
    return {
        .radius = body.attr("radius").cast<float>(),
        .height = body.attr("height").cast<float>(),
        .step = body.attr("step").cast<float>(),
        .slope = body.attr("slope").cast<float>(),
        .mask = py::getattr(body, "mask", py::int_(kAllMasks)).cast<std::uint32_t>(),
    };
}

py::object to_python(const Value& value, const Pack& pack) {
    return ValueCopier(pack).copy(value, 0);
}

std::filesystem::path to_path(const py::handle& path) {
    const py::module_ os = py::module_::import("os");
#ifdef _WIN32
    return os.attr("fsdecode")(path).cast<std::wstring>();
#else
    return os.attr("fsencode")(path).cast<std::string>();
#endif
}

py::object from_path(const std::filesystem::path& path) {
    if (path.empty()) return py::none();
#ifdef _WIN32
    return py::cast(platform::to_utf8(path));
#else
    return py::module_::import("os").attr("fsdecode")(py::bytes(path.native()));
#endif
}

void raise(const Error& error) {
    const char* type = error.code() == ErrorCode::not_found ? "PackNotFoundError" : "PackError";
    PyErr_SetObject(python_type(type).ptr(), to_python(error.message()).ptr());
    throw py::error_already_set();
}

} // namespace levelpack::python
