#include "runtime-loader/python/binding/metadata_file.hpp"

#include "runtime-loader/format/axes.hpp"
#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/value_writer.hpp"
#include "runtime-loader/python/binding/conversions.hpp"

#include <levelpack/value.hpp>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace levelpack::python {
namespace {

struct JsonTree {
    Value::Kind kind = Value::Kind::null;
    std::uint64_t bits = 0;
    std::string key{};
    std::string text{};
    std::vector<JsonTree> children{};
};

std::string utf8_of(const py::handle& text) {
    return py::bytes(text.attr("encode")("utf-8", "replace"));
}

JsonTree tree_of_number(const py::handle& number) {
    if (py::isinstance<py::int_>(number)) {
        if (number >= py::int_(INT64_MIN) && number <= py::int_(INT64_MAX))
            return {Value::Kind::integer,
                    std::bit_cast<std::uint64_t>(number.cast<std::int64_t>())};
        if (number > py::int_(0) && number <= py::int_(UINT64_MAX))
            return {Value::Kind::big_unsigned, number.cast<std::uint64_t>()};
    }
    const double real = py::float_(py::reinterpret_borrow<py::object>(number));
    return {Value::Kind::real, std::bit_cast<std::uint64_t>(real)};
}

JsonTree tree_of(const py::handle& value, std::uint32_t depth) {
    if (depth > format::kMaxValueDepth) {
        PyErr_SetString(PyExc_ValueError, "it is nested too deeply");
        throw py::error_already_set();
    }
    if (value.is_none()) return {};
    if (py::isinstance<py::bool_>(value))
        return {Value::Kind::boolean, value.cast<bool>() ? 1U : 0U};
    if (py::isinstance<py::str>(value))
        return {.kind = Value::Kind::string, .text = utf8_of(value)};

    const bool is_object = py::isinstance<py::dict>(value);
    if (!is_object && !py::isinstance<py::list>(value)) return tree_of_number(value);

    JsonTree tree{.kind = is_object ? Value::Kind::object : Value::Kind::array};
    for (const py::handle item : value) {
        if (is_object) {
            tree.children.push_back(tree_of(value[item], depth + 1));
            tree.children.back().key = utf8_of(item);
        } else {
            tree.children.push_back(tree_of(item, depth + 1));
        }
    }
    return tree;
}

} // namespace

Result<SharedPack> pack_of_metadata_file(const py::object& file, const Pack* like) {
    const std::string name = "'" + utf8_of(py::str(file)) + "'";
    JsonTree tree;
    try {
        tree = tree_of(py::module_::import("json").attr("loads")(file.attr("read_bytes")()), 0);
    } catch (const py::error_already_set& error) {
        if (!error.matches(PyExc_Exception)) throw;
        return Error(ErrorCode::invalid,
                     name + " cannot be read: " + utf8_of(py::str(error.value())));
    }
    if (tree.kind != Value::Kind::object)
        return Error(ErrorCode::invalid, name + " must hold one object, between { and }");

    format::DraftSections draft;
    draft.info.push_back({.metadata = 0});
    draft.values.emplace_back();
    format::write_value(draft.values, 0, tree, [&](std::string_view text) {
        const auto offset = static_cast<std::uint32_t>(draft.strings.size());
        draft.strings.insert(draft.strings.end(), text.begin(), text.end());
        return format::Text{offset, static_cast<std::uint32_t>(text.size())};
    });

    format::Header header;
    if (like != nullptr && like->from_source() != Transform()) {
        header.up = like->up_axis();
        header.handedness = like->handedness();
        const format::Axes source = format::axes_of_source(PackKind::level);
        draft.source_axes.push_back({source.up, source.handedness});
    }
    return pack_in_memory(format::write_pack(header, draft));
}

} // namespace levelpack::python
