#include "runtime-loader/python/binding/binding.hpp"

namespace levelpack::python {
namespace {

using namespace py::literals;

struct Buffer {
    std::shared_ptr<const void> owner;
    std::span<const std::byte> bytes;
    char format;
    std::vector<py::ssize_t> inner_shape;

    [[nodiscard]] py::buffer_info describe() const {
        const py::ssize_t item = format == 'B' ? 1 : format == 'H' ? 2 : 4;
        std::vector<py::ssize_t> shape = inner_shape, strides{item};
        for (auto size = shape.rbegin(); size != shape.rend(); ++size)
            strides.insert(strides.begin(), strides.front() * *size);
        shape.insert(shape.begin(), std::ssize(bytes) / strides.front());
        static const std::byte nothing{};
        return {const_cast<std::byte*>(bytes.empty() ? &nothing : bytes.data()),
                item,
                std::string{format},
                std::ssize(shape),
                shape,
                strides,
                true};
    }
};

// A pack is not verified when it is opened, so a damaged tree could be very deep or share its
// branches.
py::object convert(const Value& value, int depth, std::size_t& budget) {
    if (depth > 256 || budget-- == 0) raise({ErrorCode::damaged, "the pack's metadata is damaged"});
    switch (value.kind()) {
    case Value::Kind::boolean: return py::bool_(value.as_bool());
    case Value::Kind::integer: return py::int_(value.as_integer());
    case Value::Kind::big_unsigned: return py::int_(value.as_unsigned());
    case Value::Kind::real: return py::float_(value.as_number());
    case Value::Kind::string: return to_python(value.as_string());
    case Value::Kind::array:
        return to_list(value.items(),
                       [&](const Value& item) { return convert(item, depth + 1, budget); });
    case Value::Kind::object: {
        py::dict members;
        for (const Member& member : value.members())
            members[to_python(member.key)] = convert(member.value, depth + 1, budget);
        return members;
    }
    default: return py::none();
    }
}

} // namespace

py::str to_python(std::string_view text) {
    return py::reinterpret_steal<py::str>(
        PyUnicode_DecodeUTF8(text.empty() ? "" : text.data(), std::ssize(text), "replace"));
}

py::object to_python(Quat rotation) {
    return py::make_tuple(rotation.x, rotation.y, rotation.z, rotation.w);
}
py::object to_python(const Transform& transform) {
    return py::make_tuple(transform.x, transform.y, transform.z, transform.origin);
}

py::object to_python(const Value& value, const Pack& pack) {
    std::size_t budget = pack.bytes().size() / 16;
    return convert(value, 0, budget);
}

py::object to_python(const Node& node, const Pack& pack) {
    return make("Node", "index"_a = node.index, "name"_a = to_python(node.name),
                "type"_a = to_python(node.type), "parent"_a = node.parent,
                "position"_a = node.position, "rotation"_a = to_python(node.rotation),
                "euler"_a = node.euler, "scale"_a = node.scale,
                "transform"_a = to_python(node.transform),
                "properties"_a = to_python(node.properties, pack),
                "model_path"_a = to_python(node.model_path),
                "material_path"_a = to_python(node.material_path));
}

py::object to_python(const Spawn& spawn) {
    return make("Spawn", "name"_a = to_python(spawn.name), "tag"_a = to_python(spawn.tag),
                "node"_a = spawn.node, "priority"_a = spawn.priority, "enabled"_a = spawn.enabled,
                "position"_a = spawn.position, "rotation"_a = to_python(spawn.rotation),
                "facing"_a = spawn.facing, "position_with_offset"_a = spawn.position_with_offset);
}

py::object to_python(const Zone& zone, const Pack& pack) {
    return make("Zone", "name"_a = to_python(zone.name), "node"_a = zone.node,
                "shape"_a = zone.shape == Zone::Shape::box ? "box" : "sphere",
                "transform"_a = to_python(zone.transform), "data"_a = to_python(zone.data, pack));
}

py::object to_python(const Light& light) {
    return make("Light", "node"_a = light.node,
                "kind"_a = std::array{"directional", "point", "spot"}.at(
                    static_cast<std::size_t>(light.kind)),
                "color"_a = light.color, "intensity"_a = light.intensity, "range"_a = light.range,
                "spot_angle"_a = light.spot_angle);
}

py::object to_python(const Camera& camera) {
    return make("Camera", "node"_a = camera.node, "fov"_a = camera.fov,
                "near_plane"_a = camera.near_plane, "far_plane"_a = camera.far_plane,
                "is_main"_a = camera.is_main);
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
    return py::cast(path.generic_wstring());
#else
    return py::module_::import("os").attr("fsdecode")(py::bytes(path.native()));
#endif
}

void raise(const Error& error) {
    const char* type = error.code() == ErrorCode::not_found ? "PackNotFoundError" : "PackError";
    PyErr_SetObject(py::module_::import("levelpack.types").attr(type).ptr(),
                    to_python(error.message()).ptr());
    throw py::error_already_set();
}

py::object make_view(std::shared_ptr<const void> owner, std::span<const std::byte> bytes,
                     char format, std::vector<py::ssize_t> inner_shape) {
    return py::memoryview(
        py::cast(Buffer{std::move(owner), bytes, format, std::move(inner_shape)}));
}

void bind_views(py::module_& module) {
    py::class_<Buffer>(module, "_Buffer", py::buffer_protocol())
        .def_buffer([](const Buffer& buffer) { return buffer.describe(); });
}

} // namespace levelpack::python

PYBIND11_MODULE(_native, module) {
    using namespace levelpack::python;
    module.attr("__version__") = LEVELCOOK_VERSION;
    bind_views(module);
    bind_collision(module);
    bind_pack(module);
    bind_levels(module);
    bind_scenes(module);
}
